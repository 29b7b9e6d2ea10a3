package io.klamm.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

class LiveConfigTest {
    private static final String PASSWORD = "listener.name.plaintext.ssl.key.password";

    private final List<String> reports = new ArrayList<>();

    private static List<ConfigChange> set(String name, String value) {
        return List.of(new ConfigChange(ConfigChange.Operation.SET, name, value));
    }

    @Test
    void aBadStoredValueIsReportedWhileItsLastGoodOneAndTheOthersHold() {
        LiveConfig config = new LiveConfig(BrokerConfig.of(Map.of()));
        config.apply(Map.of("message.max.bytes", "500", "max.connections.per.ip", "9"), Map.of(), Assertions::fail);

        config.apply(
                Map.of(
                        "message.max.bytes",
                        "many",
                        "max.connections.per.ip",
                        "0",
                        "num.io.threads",
                        "3",
                        "broker.rack",
                        "a"),
                Map.of(),
                reports::add);

        assertThat(config.current().topic(Map.of()).maxMessageBytes()).isEqualTo(500);
        assertThat(config.current().network().maxConnectionsPerIp()).isEqualTo(9);
        assertThat(config.current().textOf("num.io.threads", Map.of())).isEqualTo("3");
        assertThat(String.join("\n", reports))
                .contains("message.max.bytes is \"many\"", "admits nobody", "broker.rack is read-only");
    }

    @Test
    void aWatcherHearsOnlyOfItsOwnView() {
        LiveConfig config = new LiveConfig(BrokerConfig.of(Map.of()));
        config.watch(all -> all.network().maxConnections(), limit -> reports.add("limit " + limit));

        config.apply(Map.of("message.max.bytes", "500"), Map.of(), Assertions::fail);
        config.apply(Map.of("max.connections", "5"), Map.of("max.connections", "6"), Assertions::fail);

        assertThat(reports).containsExactly("limit 6");
    }

    @Test
    void aSecretIsStoredSealedAndMovesToANewPassphrase() {
        assertThatThrownBy(() ->
                        new LiveConfig(BrokerConfig.of(Map.of())).propose(true, Map.of(), set(PASSWORD, "hunter2")))
                .hasMessageContaining("password.encoder.secret")
                .hasMessageNotContaining("hunter2");
        Map<String, String> stored = new LiveConfig(BrokerConfig.of(Map.of("password.encoder.secret", "old")))
                .propose(true, Map.of(), set(PASSWORD, "hunter2"));
        assertThat(stored.get(PASSWORD))
                .contains("encryptedPassword:", "passwordLength:7")
                .doesNotContain("hunter2");

        Map<String, String> resealed = new LiveConfig(
                        BrokerConfig.of(Map.of("password.encoder.secret", "new", "password.encoder.old.secret", "old")))
                .resealed(stored);
        LiveConfig config = new LiveConfig(BrokerConfig.of(Map.of("password.encoder.secret", "new")));
        config.apply(Map.of(), resealed, Assertions::fail);

        assertThat(config.current().textOf(PASSWORD, Map.of())).isEqualTo("hunter2");
        assertThat(Descriptions.ofBroker(config.current()).toString())
                .contains(PASSWORD)
                .doesNotContain("hunter2");
    }

    @Test
    void nothingIsDeletedWhileARetentionHasNoGoodValue() {
        LiveConfig config = new LiveConfig(BrokerConfig.of(Map.of()));
        Map<String, String> bad = Map.of("retention.ms", "365d");
        assertThat(config.current().storedTopic(bad, Map.of(), reports::add).delete())
                .isFalse();
        assertThat(config.current()
                        .storedTopic(bad, Map.of("retention.ms", "5"), reports::add)
                        .delete())
                .isTrue();

        config.apply(Map.of("log.retention.ms", "365d"), Map.of(), reports::add);
        assertThat(config.current().topic(Map.of()).delete()).isFalse();

        config.apply(Map.of(), Map.of(), Assertions::fail);
        assertThat(config.current().topic(Map.of()).delete()).isTrue();
    }
}
