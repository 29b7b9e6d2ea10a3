package io.klamm.integration.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.testkit.KlammCluster;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.authenticator.DefaultLogin;
import org.junit.jupiter.api.Test;

/** The keys that shape how one broker dials another. */
class OwnLoginSettingsTest {
    private static final Authority AUTHORITY = new Authority();
    private static final AtomicInteger LOGINS = new AtomicInteger();

    /** Counts its logins. */
    public static final class CountedLogin extends DefaultLogin {
        @Override
        public LoginContext login() throws LoginException {
            LOGINS.incrementAndGet();
            return super.login();
        }
    }

    /** Knows the password that the JAAS entry lacks. */
    public static final class FromAVault implements AuthenticateCallbackHandler {
        @Override
        public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {}

        @Override
        public void handle(Callback[] callbacks) {
            for (Callback callback : callbacks) {
                if (callback instanceof NameCallback name) {
                    name.setName("broker");
                } else if (callback instanceof PasswordCallback password) {
                    password.setPassword("vault-secret".toCharArray());
                }
            }
        }

        @Override
        public void close() {}
    }

    @Test
    void aFollowerLogsInThroughItsPlugInsOnceTheHostNameIsNotChecked() throws Exception {
        Map<String, String> settings = Guest.merged(
                AUTHORITY.issueFor("CN=broker", "elsewhere.test").inline(),
                AUTHORITY.trusted(),
                Map.of(
                        "listeners", "PLAINTEXT://127.0.0.1:0,SASL_SSL://127.0.0.1:0",
                        "security.inter.broker.protocol", "SASL_SSL",
                        "sasl.enabled.mechanisms", "PLAIN",
                        "sasl.mechanism.inter.broker.protocol", "PLAIN",
                        "sasl.client.callback.handler.class", FromAVault.class.getName(),
                        "listener.name.sasl_ssl.plain.sasl.login.class", CountedLogin.class.getName(),
                        "listener.name.sasl_ssl.plain.sasl.jaas.config",
                                Guest.plainJaas("user_broker=\"vault-secret\"")));
        try (LogCapture log = LogCapture.of("io.klamm");
                KlammCluster cluster = KlammCluster.builder()
                        .brokers(2)
                        .settings(settings)
                        .topic("copied", 1)
                        .start();
                Producer<String, String> producer =
                        new Clients(cluster.bootstrapServers()).producer(Map.of("acks", "1"));
                Admin admin = Admin.create(cluster.clientSettings())) {
            int follower = 3 - cluster.leaderOf("copied", 0);
            Path copy = cluster.broker(follower).logDir().resolve("copied-0/00000000000000000000.log");
            producer.send(new ProducerRecord<>("copied", "value")).get();
            Await.untilAsserted(() -> assertThat(log.warnings())
                    .anyMatch(line -> line.contains("No subject alternative names matching")));
            assertThat(copy).isEmptyFile();

            Guest.set(admin, follower, "listener.name.sasl_ssl.ssl.endpoint.identification.algorithm", "");

            Await.untilAsserted(() -> assertThat(copy).isNotEmptyFile());
            assertThat(LOGINS).hasPositiveValue();
        }
    }
}
