package io.klamm.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.layer.Findings;
import io.klamm.config.value.Syntax;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the declarations with Kafka's own, as {@code kafka-keys.tsv} lists them. */
class KeysTest {
    private static final Set<String> WITH_DEFAULTS_OF_OUR_OWN = Set.of("log.dir", "zookeeper.connect");

    @Test
    void everyKeyHasKafkasTypeDefaultAndUpdateMode() {
        assertSoftly(softly -> rows().filter(row -> !row.get("tier").equals("foreign"))
                .forEach(row -> {
                    String name = row.get("key");
                    boolean ofTopic = row.get("scope").equals("topic");
                    ConfigKey<?> key =
                            ofTopic ? Keys.TOPIC.get(name) : Keys.dynamic(name).orElse(Keys.CLIENT.get(name));
                    softly.assertThat(key).as(name).isNotNull();
                    if (key == null) {
                        return;
                    }
                    softly.assertThat(key.type().kafkaType().name()).as(name).isEqualToIgnoringCase(row.get("type"));
                    if (!WITH_DEFAULTS_OF_OUR_OWN.contains(name)
                            && !row.get("default").equals("null")) {
                        softly.assertThat(defaultOf(key, ofTopic)).as(name).isEqualTo(valueOf(key, row.get("default")));
                    }
                    if (row.get("scope").equals("broker")) {
                        softly.assertThat(key.updateMode().name().replace('_', '-'))
                                .as(name)
                                .isEqualToIgnoringCase(row.get("update"));
                    } else if (ofTopic && Keys.BROKER.containsKey(row.get("update"))) {
                        softly.assertThat(key.fallsBackTo()).as(name).startsWith(row.get("update"));
                    }
                }));
    }

    @Test
    void everyKeyIsExplained() {
        assertThat(rows().map(row -> row.get("key")))
                .allMatch(name -> ConfigManual.explain(name).isPresent());
        assertThat(ConfigManual.explain("linger.ms").orElseThrow()).contains("producer key");
        assertThat(ConfigManual.explain("max.poll.records").orElseThrow()).contains("consumer key", "500");
        assertThat(ConfigManual.explain("retension.ms")).isEmpty();
    }

    @Test
    void aConsumersHeartbeatComesWithinItsSession() {
        Map<String, String> settings = new HashMap<>(
                Map.of("group.consumer.min.session.timeout.ms", "1", "group.consumer.session.timeout.ms", "5001"));
        assertThat(BrokerConfig.of(settings).group().consumer().sessionTimeoutMs())
                .isEqualTo(5001);

        settings.put("group.consumer.session.timeout.ms", "5000");
        assertThatThrownBy(() -> BrokerConfig.of(settings))
                .hasMessageContainingAll("group.consumer.heartbeat.interval.ms is \"5000\"", "must be below");
    }

    @Test
    void theReferencePageIsUpToDate() throws IOException {
        assertThat(Files.readString(Path.of("../../docs/configuration.md")).equals(ConfigManual.referencePage()))
                .as("Run: ./klamm config reference > docs/configuration.md")
                .isTrue();
    }

    private static Stream<Map<String, String>> rows() {
        try {
            return Table.read("kafka-keys.tsv").stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String defaultOf(ConfigKey<?> key, boolean ofTopic) {
        BrokerConfig empty = BrokerConfig.of(Map.of());
        return key.textIn(ofTopic ? empty.topicSettings(Map.of(), new Findings()) : empty.settings())
                .orElse("");
    }

    private static <T> String valueOf(ConfigKey<T> key, String text) {
        return key.type().format(key.type().parse(text.replace("\"\"", ""), Syntax.STORED, slip -> {}));
    }
}
