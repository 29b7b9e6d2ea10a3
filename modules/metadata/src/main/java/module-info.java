/** The ZooKeeper session, znode formats, the cluster image and embedded ZooKeeper. */
module io.klamm.metadata {}
