package io.klamm.security.door;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.security.Login;
import io.klamm.core.time.Clock;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.authenticator.SaslInternalConfigs;
import org.apache.kafka.common.security.kerberos.KerberosError;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's SASL exchange. Its steps run one after the other on the threads for handshakes. */
final class ServerLogin implements Login {
    private static final Logger LOG = LoggerFactory.getLogger(ServerLogin.class);

    /** A credential is looked up at the first step, and may be gone by the last. */
    private static final long LONGEST_EXCHANGE_MS = 30_000;

    private final long begunAtMs;
    private final Mechanism mechanism;
    private final InetAddress address;
    private final Function<SaslServer, KafkaPrincipal> principals;
    private final Executor threads;
    private final Clock clock;
    private @Nullable SaslServer server;

    ServerLogin(
            Mechanism mechanism,
            InetAddress address,
            Function<SaslServer, KafkaPrincipal> principals,
            Executor threads,
            Clock clock) {
        this.mechanism = mechanism;
        this.address = address;
        this.principals = principals;
        this.threads = threads;
        this.clock = clock;
        begunAtMs = clock.elapsedMs();
    }

    @Override
    public CompletionStage<Step> evaluate(byte[] token) {
        try {
            return CompletableFuture.supplyAsync(() -> step(token), threads);
        } catch (RejectedExecutionException busy) {
            // Clients give up for good on a failed login, and try again after a closed connection.
            return completedFuture(new Step.Postponed());
        }
    }

    private Step step(byte[] token) {
        if (clock.elapsedMs() - begunAtMs > LONGEST_EXCHANGE_MS) {
            return new Step.Postponed();
        }
        try {
            SaslServer exchange = server != null ? server : mechanism.newServer(address);
            server = exchange;
            byte[] challenge = exchange.evaluateResponse(token);
            if (!exchange.isComplete()) {
                return new Step.Challenge(ByteBuffer.wrap(requireNonNullElse(challenge, new byte[0])));
            }
            if (mechanism.isMisdirected(exchange)) {
                return new Step.Failed(
                        "Authentication failed: the token names an audience, and sasl.oauthbearer.expected.audience names none");
            }
            return verified(exchange, challenge);
        } catch (SaslAuthenticationException e) {
            return new Step.Failed(String.valueOf(e.getMessage()));
        } catch (SaslException | RuntimeException | LinkageError e) {
            if (KerberosError.fromException(new Exception(e)) == KerberosError.REPLAY) {
                return new Step.Postponed();
            }
            // The message may quote the token, or tell whether the user exists.
            LOG.debug(
                    "A {} login from {} failed with {}",
                    mechanism.name,
                    address.getHostAddress(),
                    e.getClass().getName());
            return new Step.Failed("Authentication failed: invalid credentials with SASL mechanism " + mechanism.name);
        }
    }

    private Step verified(SaslServer exchange, byte @Nullable [] lastWord) {
        KafkaPrincipal principal = requireNonNull(principals.apply(exchange));
        if (ScramMechanism.isScram(mechanism.name)
                && Boolean.parseBoolean((String) exchange.getNegotiatedProperty(ScramLoginModule.TOKEN_AUTH_CONFIG))) {
            principal.tokenAuthenticated(true);
        }
        long lifetimeMs = mechanism.maxReauthMs > 0 ? mechanism.maxReauthMs : Long.MAX_VALUE;
        if (exchange.getNegotiatedProperty(SaslInternalConfigs.CREDENTIAL_LIFETIME_MS_SASL_NEGOTIATED_PROPERTY_KEY)
                instanceof Long endsAtMs) {
            if (principal.tokenAuthenticated() && endsAtMs <= clock.wallMs()) {
                return new Step.Failed("Authentication failed: the delegation token has expired");
            }
            lifetimeMs = Math.min(lifetimeMs, Math.max(1, endsAtMs - clock.wallMs()));
        }
        return new Step.Verified(
                lastWord == null ? null : ByteBuffer.wrap(lastWord),
                principal,
                lifetimeMs == Long.MAX_VALUE ? 0 : lifetimeMs);
    }
}
