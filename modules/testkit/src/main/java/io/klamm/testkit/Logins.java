package io.klamm.testkit;

import java.util.Map;

/** A cluster's SASL users, with the settings that brokers and clients need for them. It is immutable. */
record Logins(Map<String, String> passwords) {
    static final String BROKER = "klamm-broker";

    private static final String PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule required";
    private static final String SCRAM = "org.apache.kafka.common.security.scram.ScramLoginModule required;";
    private static final String LISTENER = "listener.name.sasl_plaintext.";

    /** The names are keys of a JAAS entry, whose parser takes nothing else. */
    static void check(String name, String password) {
        if (!name.matches("[\\w-]+") || name.equals(BROKER) || password.isEmpty()) {
            throw new IllegalArgumentException("The user \"" + name
                    + "\" needs a password, and a name of letters, digits, _ and - other than " + BROKER);
        }
    }

    /** Adds what {@code settings} do not say themselves, and makes the brokers super users. */
    void secure(Map<String, String> settings, String brokerPassword) {
        if (passwords.isEmpty()) {
            return;
        }
        StringBuilder plain =
                new StringBuilder(PLAIN + login(BROKER, brokerPassword) + option("user_" + BROKER, brokerPassword));
        passwords.forEach((name, password) -> plain.append(option("user_" + name, password)));
        settings.putIfAbsent("listeners", "SASL_PLAINTEXT://127.0.0.1:0");
        if (!settings.containsKey("inter.broker.listener.name")) {
            settings.putIfAbsent("security.inter.broker.protocol", "SASL_PLAINTEXT");
        }
        settings.putIfAbsent("sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512");
        settings.putIfAbsent("sasl.mechanism.inter.broker.protocol", "PLAIN");
        settings.putIfAbsent(LISTENER + "plain.sasl.jaas.config", plain + ";");
        settings.putIfAbsent(LISTENER + "scram-sha-256.sasl.jaas.config", SCRAM);
        settings.putIfAbsent(LISTENER + "scram-sha-512.sasl.jaas.config", SCRAM);
        settings.merge("super.users", "User:" + BROKER, (given, own) -> given + ";" + own);
    }

    Map<String, String> clientSettings(String user) {
        String password = passwords.get(user);
        if (password == null) {
            throw new IllegalArgumentException("No user " + user + " is among " + passwords.keySet());
        }
        return Map.of(
                "security.protocol",
                "SASL_PLAINTEXT",
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                PLAIN + login(user, password) + ";");
    }

    private static String login(String user, String password) {
        return option("username", user) + option("password", password);
    }

    private static String option(String key, String value) {
        return " " + key + "=\""
                + value.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "\"";
    }
}
