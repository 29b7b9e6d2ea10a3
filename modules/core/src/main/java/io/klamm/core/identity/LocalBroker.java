package io.klamm.core.identity;

/** Who this broker is. The metadata module settles it in {@code Stage.ZOOKEEPER}; asking earlier is a bug. */
public interface LocalBroker {
    int id();

    String clusterId();
}
