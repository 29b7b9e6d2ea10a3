package io.klamm.network.login;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.math.LongMath;
import io.klamm.core.security.Door;
import io.klamm.core.security.Login;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import io.klamm.network.counts.SocketCounts;
import java.net.InetAddress;
import java.util.List;
import java.util.function.Supplier;
import javax.net.ssl.SSLSession;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.jspecify.annotations.Nullable;

/** Who is on a connection, and how far its login has come. Its loop owns it; any thread may ask for the principal. */
public final class Session {
    private static final long SHORTEST_REAUTHENTICATION_PAUSE_MS = 1_000;

    /** A caller whose connection's session can be reached. */
    public interface Holder {
        Session session();
    }

    private enum Phase {
        AWAITING_HANDSHAKE,
        EXCHANGING,
        /** After SaslHandshake v0, tokens come without a request header. */
        EXCHANGING_BARE,
        OPEN,
        FAILED
    }

    private final Door door;
    private final InetAddress address;
    private final Supplier<@Nullable SSLSession> tls;
    private final Clock clock;
    private final SocketCounts counts;
    private Phase phase;
    private volatile @Nullable KafkaPrincipal principal;
    private @Nullable Login login;
    private String mechanism = "";
    private long expiresAtMs = Long.MAX_VALUE;
    private long reauthenticatedAtMs = Long.MIN_VALUE / 2;

    public Session(
            Door door, InetAddress address, Supplier<@Nullable SSLSession> tls, Clock clock, SocketCounts counts) {
        this.counts = counts;
        this.door = door;
        this.address = address;
        this.tls = tls;
        this.clock = clock;
        phase = usesSasl() ? Phase.AWAITING_HANDSHAKE : Phase.OPEN;
    }

    public SocketCounts counts() {
        return counts;
    }

    /** It counts as a failed login unless the client has one already. */
    public void tlsFailed() {
        if (principal == null) {
            failed();
        }
    }

    private void failed() {
        counts.count(principal == null ? SocketCounts.Event.LOGIN_FAILED : SocketCounts.Event.LOGIN_AGAIN_FAILED);
    }

    public SecurityProtocol protocol() {
        return door.protocol();
    }

    /** Anonymous until the login, before which no request that could use it is served. */
    public KafkaPrincipal principal() {
        return requireNonNullElse(principal, KafkaPrincipal.ANONYMOUS);
    }

    public boolean awaitsFirstLogin() {
        return principal == null && usesSasl();
    }

    public int maxBytesBeforeLogin() {
        return door.maxBytesBeforeLogin();
    }

    int failureDelayMs() {
        return door.failureDelayMs();
    }

    public boolean expectsBareToken() {
        return phase == Phase.EXCHANGING_BARE;
    }

    /** Why a request of this API ends the connection now, or null if it is served. */
    public @Nullable String objection(ApiKeys api) {
        if (phase == Phase.OPEN) {
            if (principal == null) {
                return identify();
            }
            if (expiresAtMs == Long.MAX_VALUE || api == ApiKeys.SASL_HANDSHAKE || clock.elapsedMs() < expiresAtMs) {
                return null;
            }
            counts.loginExpired();
            return "its login has expired";
        }
        boolean served = api == ApiKeys.SASL_AUTHENTICATE
                || (phase == Phase.AWAITING_HANDSHAKE
                        && (api == ApiKeys.API_VERSIONS || api == ApiKeys.SASL_HANDSHAKE));
        return served && phase != Phase.FAILED ? null : "it sent " + api.name + " before it had logged in";
    }

    private @Nullable String identify() {
        try {
            principal = requireNonNull(door.identify(address, tls.get()));
            counts.count(SocketCounts.Event.LOGGED_IN);
            return null;
        } catch (RuntimeException | LinkageError e) {
            failed();
            return "it cannot be given a principal: " + UserText.quote(e.getMessage());
        }
    }

    List<String> mechanisms() {
        return door.mechanisms();
    }

    /** Begins a login, or another one on a connection whose session expires (KIP-368). */
    Errors handshake(String asked, boolean bare) {
        boolean again = phase == Phase.OPEN;
        if (again
                && (expiresAtMs == Long.MAX_VALUE
                        || bare
                        || clock.elapsedMs() - reauthenticatedAtMs < SHORTEST_REAUTHENTICATION_PAUSE_MS)) {
            return Errors.ILLEGAL_SASL_STATE;
        }
        login = again && !asked.equals(mechanism) ? null : door.newLogin(asked, address, tls.get());
        if (login == null) {
            phase = Phase.FAILED;
            failed();
            return Errors.UNSUPPORTED_SASL_MECHANISM;
        }
        reauthenticatedAtMs = again ? clock.elapsedMs() : reauthenticatedAtMs;
        mechanism = asked;
        phase = bare ? Phase.EXCHANGING_BARE : Phase.EXCHANGING;
        return Errors.NONE;
    }

    /** Null unless an exchange is under way. */
    @Nullable
    Login login() {
        return login;
    }

    boolean isOpen() {
        return phase == Phase.OPEN;
    }

    /** Only a verified principal opens the connection, and only the one that it had before, if any. */
    Login.Step took(Login.Step step) {
        if (step instanceof Login.Step.Challenge) {
            return step;
        }
        login = null;
        phase = Phase.FAILED;
        if (step instanceof Login.Step.Verified verified) {
            KafkaPrincipal before = principal;
            if (before != null && !before.toString().equals(verified.principal().toString())) {
                failed();
                return new Login.Step.Failed("A connection cannot log in again as someone else");
            }
            counts.count(before == null ? SocketCounts.Event.LOGGED_IN : SocketCounts.Event.LOGGED_IN_AGAIN);
            principal = verified.principal();
            expiresAtMs = verified.lifetimeMs() == 0
                    ? Long.MAX_VALUE
                    : LongMath.saturatedAdd(clock.elapsedMs(), verified.lifetimeMs());
            phase = Phase.OPEN;
        } else if (step instanceof Login.Step.Failed) {
            failed();
        }
        return step;
    }

    private boolean usesSasl() {
        return door.protocol() == SecurityProtocol.SASL_PLAINTEXT || door.protocol() == SecurityProtocol.SASL_SSL;
    }
}
