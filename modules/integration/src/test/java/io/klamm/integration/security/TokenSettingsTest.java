package io.klamm.integration.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.testkit.TestBroker;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.security.token.delegation.DelegationToken;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Test;

class TokenSettingsTest {
    @Test
    void aTokenLastsAndIsSweptAsTheKeysSay() throws Exception {
        try (TestBroker broker = TestBroker.startWithManualClock(Map.of(
                        "listeners", "PLAINTEXT://127.0.0.1:0,SASL_PLAINTEXT://127.0.0.1:0",
                        "sasl.enabled.mechanisms", "PLAIN",
                        "listener.name.sasl_plaintext.plain.sasl.jaas.config", Guest.plainJaas("user_alice=right"),
                        "delegation.token.master.key", "under its old name",
                        "delegation.token.expiry.time.ms", "4000",
                        "delegation.token.max.lifetime.ms", "6000",
                        "delegation.token.expiry.check.interval.ms", "7000"));
                Admin admin = Guest.at(broker.port("SASL_PLAINTEXT"), "SASL_PLAINTEXT")
                        .as("PLAIN", "alice", "right")
                        .admin()) {
            long issuedMs = broker.nowMs();
            DelegationToken token =
                    admin.createDelegationToken().delegationToken().get();
            assertThat(token.tokenInfo().expiryTimestamp()).isEqualTo(issuedMs + 4_000);

            broker.advanceClock(Duration.ofSeconds(3));
            assertThat(admin.renewDelegationToken(token.hmac())
                            .expiryTimestamp()
                            .get())
                    .isEqualTo(issuedMs + 6_000);

            ZooKeeper zooKeeper = ExternalZooKeeper.connect(broker);
            try {
                assertThat(zooKeeper.getChildren("/delegation_token/tokens", false))
                        .hasSize(1);
                broker.advanceClock(Duration.ofSeconds(4));
                Await.until(
                        "the sweep",
                        () -> zooKeeper
                                .getChildren("/delegation_token/tokens", false)
                                .isEmpty());
            } finally {
                zooKeeper.close();
            }
        }
    }
}
