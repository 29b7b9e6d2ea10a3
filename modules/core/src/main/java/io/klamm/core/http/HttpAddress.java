package io.klamm.core.http;

import java.net.InetSocketAddress;
import java.util.Optional;

/** Where {@code klamm.http.listener} listens. Any thread may ask. */
public interface HttpAddress {
    /** With the real port if the setting has 0. Empty if there is no such listener, and before the boot. */
    Optional<InetSocketAddress> bound();
}
