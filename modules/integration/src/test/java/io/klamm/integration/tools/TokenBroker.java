package io.klamm.integration.tools;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.klamm.integration.fixture.SideBySide;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A broker that issues delegation tokens, and the flags with which a tool logs in to it as alice. */
public final class TokenBroker implements AutoCloseable {
    private static final String PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private final TestBroker broker = TestBroker.start(Map.of(
            "listeners", "PLAINTEXT://127.0.0.1:0,SASL_PLAINTEXT://127.0.0.1:0",
            "sasl.enabled.mechanisms", "PLAIN",
            "listener.name.sasl_plaintext.plain.sasl.jaas.config", PLAIN + "user_alice=\"secret\";",
            "delegation.token.secret.key", "tokens"));
    private final Path login;

    public TokenBroker(Path folder) throws IOException {
        login = Files.writeString(
                folder.resolve("alice.properties"),
                "security.protocol=SASL_PLAINTEXT\nsasl.mechanism=PLAIN\nsasl.jaas.config=" + PLAIN
                        + "username=\"alice\" password=\"secret\";");
    }

    public Object[] asAlice(Object... arguments) {
        return Stream.concat(
                        Stream.of(
                                "--bootstrap-server",
                                "127.0.0.1:" + broker.port("SASL_PLAINTEXT"),
                                "--command-config",
                                login),
                        Stream.of(arguments))
                .toArray();
    }

    public String addressWithoutLogin() {
        return "127.0.0.1:" + broker.port("PLAINTEXT");
    }

    /** From the last line of a table of tokens. */
    public static String hmacIn(String output) {
        return Splitter.on(' ')
                .splitToList(Iterables.getLast(SideBySide.rows(output)))
                .get(1);
    }

    @Override
    public void close() {
        broker.close();
    }
}
