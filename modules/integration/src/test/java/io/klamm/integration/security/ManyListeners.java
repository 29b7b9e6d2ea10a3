package io.klamm.integration.security;

import io.klamm.testkit.TestBroker;
import java.util.HashMap;
import java.util.Map;

/** The settings of a broker that has, beside a plain listener, one for each case of a test. */
final class ManyListeners {
    private final String protocol;
    private final Map<String, String> settings = new HashMap<>(
            Map.of("listeners", "PLAINTEXT://127.0.0.1:0", "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT"));

    ManyListeners(String protocol, Map<String, String> forAll) {
        this.protocol = protocol;
        settings.putAll(forAll);
    }

    /** {@code name} is in lower case. */
    ManyListeners with(String name, Map<String, String> own) {
        settings.merge("listeners", "," + name + "://127.0.0.1:0", String::concat);
        settings.merge("listener.security.protocol.map", "," + name + ":" + protocol, String::concat);
        own.forEach((key, value) -> settings.put("listener.name." + name + "." + key, value));
        return this;
    }

    TestBroker start() {
        return TestBroker.start(settings);
    }
}
