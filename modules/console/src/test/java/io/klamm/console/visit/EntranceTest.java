package io.klamm.console.visit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import io.klamm.config.BrokerConfig;
import io.klamm.core.http.HttpCall;
import java.net.InetSocketAddress;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EntranceTest {
    private static final String SASL =
            "listeners=SASL_PLAINTEXT://:1 inter.broker.listener.name=SASL_PLAINTEXT sasl.mechanism.inter.broker.protocol=PLAIN ";
    private static final String BOTH =
            "listeners=PLAINTEXT://:1,SASL_PLAINTEXT://:2,SASL_SSL://:3,SSL://:4 sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512 ";

    private static BrokerConfig config(String settings) {
        return BrokerConfig.of(
                Splitter.on(' ').omitEmptyStrings().withKeyValueSeparator('=').split(settings));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "listeners=PLAINTEXT://:1 | PLAINTEXT []",
                "listeners=SSL://:1 inter.broker.listener.name=SSL | SSL []",
                BOTH + "| SASL_SSL [SCRAM-SHA-512, PLAIN]",
                BOTH + "listener.name.sasl_ssl.ssl.client.auth=required | SASL_PLAINTEXT [SCRAM-SHA-512]",
                BOTH + "klamm.console.listener.name=sasl_plaintext | SASL_PLAINTEXT [SCRAM-SHA-512, PLAIN]",
                "listeners=PLAINTEXT://:1,SASL_PLAINTEXT://localhost:2 sasl.enabled.mechanisms=PLAIN | SASL_PLAINTEXT [PLAIN]"
            })
    void itTakesTheListenerThatFits(String settings, String expected) {
        Entrance entrance = Entrance.of(config(settings));

        assertThat(entrance.listener().name() + " " + entrance.mechanisms()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "listeners=PLAINTEXT://:1 authorizer.class.name=kafka.security.authorizer.AclAuthorizer",
                "listeners=PLAINTEXT://:1,SSL://:2 ssl.client.auth=required",
                "listeners=PLAINTEXT://:1,SASL_SSL://:2 sasl.enabled.mechanisms=GSSAPI",
                SASL + "sasl.enabled.mechanisms=PLAIN",
                BOTH + "klamm.console.listener.name=PLAINTEXT"
            })
    void itIsClosedWhereAGuardedBrokerHasNoSafeLogin(String settings) {
        assertThatThrownBy(() -> Entrance.of(config(settings)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("none is possible");
    }

    @Test
    void anotherMachineIsServedOnlyByTheOperatorsChoice() {
        // Only a value: nothing is sent.
        InetSocketAddress peer = new InetSocketAddress(InetAddresses.forString("192.0.2.1"), 1);
        HttpCall call = new HttpCall("GET", "/console/", "/console/", Map.of(), Map.of("host", "localhost"), "", peer);

        assertThatThrownBy(() -> Gate.admit(call, config(""))).hasMessageContaining("klamm.console.allow.remote");
        assertThatCode(() -> Gate.admit(call, config("klamm.console.allow.remote=true")))
                .doesNotThrowAnyException();
    }
}
