package io.klamm.testkit.bridge;

/** A ZooKeeper on a free loopback port, with a temporary folder. */
public interface ZooKeeperHandle {
    String connectString();

    void close();
}
