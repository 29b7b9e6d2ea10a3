package io.klamm.core.lifecycle;

/** The steps of a boot, in order. A stop takes them in reverse. */
public enum Stage {
    /** Shared threads exist. */
    THREADS,
    /** The log dirs are locked, and their stored identity is read. */
    LOG_DIRS,
    /** ZooKeeper answers, and the broker and cluster ids are settled. */
    ZOOKEEPER,
    /** The first cluster image is read. */
    IMAGE,
    /** Settings stored in ZooKeeper are in force. */
    DYNAMIC_CONFIG,
    /** The listeners hold their ports, but accept nobody yet. */
    BIND,
    /** The logs are recovered. */
    LOGS,
    /** Replicas follow the image. */
    REPLICAS,
    /** Coordinators follow their partitions' leadership. */
    COORDINATORS,
    /** The cluster sees this broker. */
    REGISTRATION,
    /** A controller exists and has admitted this broker. */
    CONTROLLER,
    /** Clients are served. */
    SERVE
}
