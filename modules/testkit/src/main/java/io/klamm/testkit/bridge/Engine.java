package io.klamm.testkit.bridge;

import java.util.Map;

/** Starts servers. The interfaces of this package name only the JDK's types, so they can span two class loaders. */
public interface Engine {
    /** Returns once clients are served. {@code passwords} are those of SCRAM users, by name. */
    BrokerHandle startBroker(Map<String, String> settings, Map<String, String> passwords, boolean manualClock);

    ZooKeeperHandle startZooKeeper();
}
