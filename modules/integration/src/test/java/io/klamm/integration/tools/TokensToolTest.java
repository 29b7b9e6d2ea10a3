package io.klamm.integration.tools;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.ToolRun;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokensToolTest {
    private static final String NAME = "kafka-delegation-tokens";

    @Test
    void tokenLivesFromItsCreationToItsExpiry(@TempDir Path folder) throws Exception {
        try (TokenBroker broker = new TokenBroker(folder)) {
            String created = ToolRun.of(NAME, broker.asAlice("--create", "--renewer-principal", "User:bob"))
                    .output();
            String hmac = TokenBroker.hmacIn(created);

            assertThat(ToolRun.of(NAME, broker.asAlice("--describe")).output())
                    .contains("Total number of tokens : 1", hmac, "[User:bob]");
            assertThat(ToolRun.of(NAME, broker.asAlice("--describe", "--owner-principal", "User:carol", "--json"))
                            .output())
                    .isEqualTo("[]\n");
            assertThat(ToolRun.of(NAME, broker.asAlice("--renew", "--hmac", hmac))
                            .output())
                    .contains("New expiry date")
                    .doesNotContain(hmac);
            ToolRun.of(NAME, broker.asAlice("--expire", "--hmac", hmac)).output();

            assertThat(ToolRun.of(NAME, broker.asAlice("--renew", "--hmac", hmac))
                            .failure())
                    .contains("not found");
            assertThat(ToolRun.of(NAME, broker.asAlice("--renew", "--hmac", "?"))
                            .failure())
                    .contains("not Base64");
            assertThat(ToolRun.of(NAME, broker.asAlice("--create", "--owner-principal", "bob"))
                            .failure())
                    .contains("User:NAME");
            assertThat(ToolRun.of(NAME, "--bootstrap-server", broker.addressWithoutLogin(), "--create")
                            .failure())
                    .contains("not allowed");
        }
    }
}
