/** ZooKeeper's two jars as one JPMS module. */
module io.klamm.zookeeper {}
