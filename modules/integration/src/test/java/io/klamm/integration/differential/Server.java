package io.klamm.integration.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.common.base.Splitter;
import io.klamm.integration.fixture.RawClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.SaslAuthenticateRequestData;
import org.apache.kafka.common.message.SaslAuthenticateResponseData;
import org.apache.kafka.common.message.SaslHandshakeRequestData;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.protocol.ApiKeys;

/** A running broker, Klamm or Kafka, as a {@link Round} sees it. */
record Server(int port, Path logDir) {
    static final String ROOT = "root";
    /** Has no ACL. */
    static final String NOBODY = "nobody";
    /** May describe everything. */
    static final String VIEWER = "viewer";

    /** Each may do one operation, which its name ends with, to all other resources or to the cluster. */
    static final List<String> SPECIALISTS = Stream.concat(
                    IntStream.of(3, 4, 5, 6, 7, 10, 11, 13, 14).mapToObj(operation -> "resources" + operation),
                    IntStream.of(5, 6, 7, 9, 10, 11, 12).mapToObj(operation -> "cluster" + operation))
            .toList();

    /** What both brokers are started with. */
    static Map<String, String> settings(int port) {
        Map<String, String> settings = new TreeMap<>(
                Splitter.on('\n').omitEmptyStrings().withKeyValueSeparator(' ').split("""
                broker.id 1
                inter.broker.listener.name SASL_PLAINTEXT
                sasl.enabled.mechanisms PLAIN
                sasl.mechanism.inter.broker.protocol PLAIN
                connection.failed.authentication.delay.ms 0
                authorizer.class.name kafka.security.authorizer.AclAuthorizer
                super.users User:root
                delegation.token.secret.key for-tests
                log.retention.ms -1
                log.index.size.max.bytes 4096
                log.cleaner.dedupe.buffer.size 2097152
                group.initial.rebalance.delay.ms 0
                offset.metadata.max.bytes 20
                offsets.topic.num.partitions 1
                offsets.topic.replication.factor 1
                transaction.state.log.num.partitions 1
                transaction.state.log.replication.factor 1
                transaction.state.log.min.isr 1
                """));
        settings.put("listeners", "SASL_PLAINTEXT://127.0.0.1:" + port);
        settings.put(
                "listener.name.sasl_plaintext.plain.sasl.jaas.config",
                Stream.concat(Stream.of(ROOT, NOBODY, VIEWER, "insider", "writer"), SPECIALISTS.stream())
                        .map(user -> "user_" + user + "=\"password\"")
                        .collect(joining(
                                " ",
                                "org.apache.kafka.common.security.plain.PlainLoginModule required"
                                        + " username=\"root\" password=\"password\" ",
                                ";")));
        return settings;
    }

    RawClient logIn(String user) throws IOException {
        RawClient client = RawClient.connect(port);
        client.exchange(new SaslHandshakeRequestData().setMechanism("PLAIN"), 1, SaslHandshakeResponseData.class);
        SaslAuthenticateRequestData login =
                new SaslAuthenticateRequestData().setAuthBytes(("\0" + user + "\0password").getBytes(UTF_8));
        assertEquals(
                0, client.exchange(login, 2, SaslAuthenticateResponseData.class).errorCode());
        return client;
    }

    Map<ApiKeys, Versions> advertised() throws IOException {
        try (RawClient client = logIn(ROOT)) {
            return client.exchange(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class).apiKeys().stream()
                    .collect(toMap(
                            api -> ApiKeys.forId(api.apiKey()),
                            api -> new Versions(api.minVersion(), api.maxVersion())));
        }
    }
}
