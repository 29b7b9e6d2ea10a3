package io.klamm.metadata;

/** Where this broker's ZooKeeper is, from {@code Stage.ZOOKEEPER} on. */
public interface ZooKeeperAddress {
    /** In the form of {@code zookeeper.connect}, with the real port where a free one was asked for. */
    String connectString();

    /** Whether it runs inside this broker. */
    boolean embedded();
}
