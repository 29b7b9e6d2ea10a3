package io.klamm.metadata.embedded;

import java.io.Closeable;

/** A ZooKeeper server inside this broker. Any thread may use it. */
interface EmbeddedServer extends Closeable {
    /** The longest tick, which is also the precision with which sessions expire. */
    int TICK_MS = 250;

    int MIN_SESSION_TIMEOUT_MS = 2 * TICK_MS;
    int MAX_SESSION_TIMEOUT_MS = 3_600_000;

    /** The {@code host:port} for clients. */
    String address();

    boolean lacksQuorum();

    boolean lacksVoters();
}
