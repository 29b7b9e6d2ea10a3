package io.klamm.integration.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Clients;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthenticationException;

/** Stock Java clients that come to one port with one set of credentials. */
record Guest(Map<String, String> settings) {
    /** With this setting a broker gives out tokens, which tell whom it takes a client for. */
    static final Map<String, String> TOKENS = Map.of("delegation.token.secret.key", "token-secret");

    static Guest at(int port, String protocol) {
        return new Guest(Map.of("security.protocol", protocol, "bootstrap.servers", "127.0.0.1:" + port));
    }

    /** Of two values for one key, the later counts. */
    @SafeVarargs
    static Map<String, String> merged(Map<String, String>... parts) {
        Map<String, String> all = new HashMap<>();
        for (Map<String, String> part : parts) {
            all.putAll(part);
        }
        return all;
    }

    static String plainJaas(String options) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required " + options + ";";
    }

    static String scramJaas(String options) {
        return "org.apache.kafka.common.security.scram.ScramLoginModule required " + options + ";";
    }

    /** Changes one of a broker's own settings while it runs. */
    static void set(Admin admin, int brokerId, String key, String value) throws Exception {
        admin.incrementalAlterConfigs(Map.of(
                        new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(brokerId)),
                        List.of(new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET))))
                .all()
                .get();
    }

    Guest with(Map<String, String> more) {
        return new Guest(merged(settings, more));
    }

    Guest using(String mechanism, String jaas) {
        return with(Map.of("sasl.mechanism", mechanism, "sasl.jaas.config", jaas));
    }

    Guest as(String mechanism, String user, String password) {
        String options = "username=\"" + user + "\" password=\"" + password + "\"";
        return using(mechanism, mechanism.equals("PLAIN") ? plainJaas(options) : scramJaas(options));
    }

    Admin admin() {
        return Admin.create(new HashMap<>(settings));
    }

    Producer<String, String> producer() {
        return clients().producer(settings);
    }

    Consumer<String, String> consumer() {
        return clients().consumer(settings);
    }

    private Clients clients() {
        return new Clients(settings.get("bootstrap.servers"));
    }

    /** The broker needs {@link #TOKENS}. */
    String principal() throws Exception {
        try (Admin admin = admin()) {
            return admin.createDelegationToken()
                    .delegationToken()
                    .get()
                    .tokenInfo()
                    .ownerAsString();
        }
    }

    void assertAdmitted() throws Exception {
        try (Admin admin = admin()) {
            assertThat(admin.describeCluster().nodes().get()).isNotEmpty();
        }
    }

    void assertTurnedAway() {
        try (Admin admin = admin()) {
            assertThatThrownBy(() -> admin.describeCluster().nodes().get())
                    .hasCauseInstanceOf(AuthenticationException.class);
        }
    }

    /** The values are larger than a TLS record, and together larger than a socket's buffer. */
    void assertRoundTrip(String topic) throws Exception {
        List<String> values = Stream.of("a", "b", "c", "d")
                .map(letter -> letter.repeat(300_001))
                .toList();
        try (Producer<String, String> producer = producer();
                Consumer<String, String> consumer = consumer()) {
            List<Future<RecordMetadata>> sent = values.stream()
                    .map(value -> producer.send(new ProducerRecord<>(topic, 0, null, value)))
                    .toList();
            for (Future<RecordMetadata> each : sent) {
                each.get();
            }
            consumer.assign(List.of(new TopicPartition(topic, 0)));
            assertThat(Clients.poll(consumer, values.size()).stream()
                            .map(ConsumerRecord::value)
                            .toList()
                            .equals(values))
                    .isTrue();
        }
    }
}
