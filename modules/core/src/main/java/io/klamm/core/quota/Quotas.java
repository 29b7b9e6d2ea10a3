package io.klamm.core.quota;

import java.net.InetAddress;

/** The limits on clients. The quota module provides it. Any thread may call it, and it never blocks. */
public interface Quotas {
    /** What {@link #connect} answers for a connection that is closed rather than served. */
    long REFUSED = -1;

    /** The longest that a new connection is held back. */
    long LONGEST_HOLD_MS = 1_000;

    /** Whether any request could be limited. It costs one volatile read. */
    boolean limitsRequests();

    /** For one connection. */
    Account open();

    /** Counts a new connection, and returns how many milliseconds it is held back, or {@link #REFUSED}. */
    long connect(InetAddress address);
}
