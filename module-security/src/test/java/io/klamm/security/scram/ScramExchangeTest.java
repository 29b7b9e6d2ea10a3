package io.klamm.security.scram;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.seeds.Seeds;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import javax.security.sasl.SaslException;
import org.apache.kafka.common.security.scram.ScramCredential;
import org.apache.kafka.common.security.scram.ScramCredentialCallback;
import org.apache.kafka.common.security.scram.internals.ScramFormatter;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.junit.jupiter.api.Test;

class ScramExchangeTest {
    private static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_256;
    private static final ScramFormatter HASHES = ScramCallbacks.formatterOf(MECHANISM);
    private static final byte[] SALT = {1, 2, 3};
    private static final String FIRST = "n=alice,r=mine";

    private final byte[] salted = HASHES.saltedPassword("right", SALT, 4096);
    private final ScramCredential credential = HASHES.generateCredential(SALT, salted, 4096);

    ScramExchangeTest() throws Exception {}

    @Test
    void theNonceMayComeBackWholeOrAsOldLibrdkafkaSendsIt() throws Exception {
        for (String prefix : List.of("", "mine")) {
            ScramExchange exchange = exchange();
            exchange.evaluateResponse(lastMessage(exchange, nonce -> prefix + nonce));

            assertThat(exchange.getAuthorizationID()).isEqualTo("alice");
        }
    }

    @Test
    void aRightProofWithAnotherNonceOrFromAnotherExchangeFails() throws Exception {
        ScramExchange exchange = exchange();
        byte[] otherNonce = lastMessage(exchange, nonce -> "other" + nonce);
        byte[] replayed = lastMessage(exchange(), nonce -> nonce);

        assertThatThrownBy(() -> exchange.evaluateResponse(otherNonce)).isInstanceOf(SaslException.class);
        assertThatThrownBy(() -> exchange.evaluateResponse(replayed)).isInstanceOf(SaslException.class);
        assertThat(exchange.isComplete()).isFalse();
    }

    @Test
    void noMutatedMessageLogsIn() throws Exception {
        Seeds.forEach(300, random -> {
            ScramExchange exchange = exchange();
            byte[] message = lastMessage(exchange, nonce -> nonce);
            // The last two characters are padding, in whole or in part.
            message[random.nextInt(message.length - 2)] ^= (byte) (1 + random.nextInt(255));

            assertThatThrownBy(() -> exchange.evaluateResponse(message)).isInstanceOf(SaslException.class);
            assertThat(exchange.isComplete()).isFalse();
        });
    }

    private ScramExchange exchange() {
        return new ScramExchange(
                MECHANISM, callbacks -> ((ScramCredentialCallback) callbacks[1]).scramCredential(credential));
    }

    private byte[] lastMessage(ScramExchange exchange, UnaryOperator<String> echo) throws Exception {
        String challenge = new String(exchange.evaluateResponse(("n,," + FIRST).getBytes(UTF_8)), UTF_8);
        String signed = "c=biws,r=" + echo.apply(challenge.substring(2, challenge.indexOf(',')));
        byte[] signature = HASHES.hmac(
                credential.storedKey(),
                String.join(",", FIRST, challenge, signed).getBytes(UTF_8));
        return (signed + ",p="
                        + Base64.getEncoder().encodeToString(ScramFormatter.xor(HASHES.clientKey(salted), signature)))
                .getBytes(UTF_8);
    }
}
