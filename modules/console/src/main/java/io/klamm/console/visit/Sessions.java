package io.klamm.console.visit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.klamm.core.http.HttpCall;
import io.klamm.core.time.Scheduler;
import io.klamm.doctor.facts.Layout;
import io.klamm.doctor.wire.Unanswered;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who is logged in. A session needs two secrets: a cookie, which scripts cannot read, and a key in a header, which a
 * browser gives neither to other sites nor, as it does cookies, to other ports of this host. Its monitor guards it.
 */
public final class Sessions {
    /** The header that every question carries. No other origin can make a browser send it. */
    public static final String KEY_HEADER = "Klamm-Console-Key";

    private static final Logger LOG = LoggerFactory.getLogger(Sessions.class);
    private static final int MAX_SESSIONS = 64;
    private static final int MAX_SESSIONS_OF_A_USER = 8;
    private static final long IDLE_MS = Duration.ofMinutes(30).toMillis();
    private static final long LIFE_MS = Duration.ofHours(12).toMillis();
    private static final Duration LOGIN_LIMIT = Duration.ofSeconds(15);
    private static final int SECRET_BYTES = 32;

    /** What a browser is given at its login. */
    public record Ticket(String setCookie, String key) {}

    private record Session(Visitor visitor, String key, long begunMs, long usedMs) {}

    private final SecureRandom random = new SecureRandom();
    private final Brake byUser = new Brake(3, Duration.ofSeconds(30));
    private final Brake byAddress = new Brake(10, Duration.ofSeconds(2));

    /** By cookie, the least recently used first. */
    private final Map<String, Session> sessions = new LinkedHashMap<>();

    private final Host host;
    private final String cookieName;
    private @Nullable Visitor everybody;
    private Scheduler.@Nullable Cancellable sweep;

    public Sessions(Host host) {
        this.host = host;
        // Brokers on one host share the browser's cookies.
        cookieName = "klamm-" + host.local().clusterId().replaceAll("\\W", "") + "-"
                + host.local().id();
    }

    /** Nothing if the call has to log in first. */
    public synchronized Optional<Visitor> visitorOf(HttpCall call, Entrance entrance) {
        if (!entrance.needsLogin()) {
            if (everybody == null || !everybody.cameThrough(entrance)) {
                everybody = new Visitor(host, entrance, null);
            }
            return Optional.of(everybody);
        }
        expire();
        String cookie = cookieIn(call);
        Session session = sessions.get(cookie);
        if (session == null
                || !session.visitor().cameThrough(entrance)
                || !MessageDigest.isEqual(
                        session.key().getBytes(UTF_8),
                        call.header(KEY_HEADER).orElse("").getBytes(UTF_8))) {
            return Optional.empty();
        }
        sessions.remove(cookie);
        sessions.put(
                cookie,
                new Session(
                        session.visitor(),
                        session.key(),
                        session.begunMs(),
                        host.clock().elapsedMs()));
        return Optional.of(session.visitor());
    }

    /** It blocks while the broker checks the password. */
    public Ticket logIn(HttpCall call, Entrance entrance) {
        Credentials credentials = Credentials.of(call.body(), entrance);
        String address = call.peer().getAddress().getHostAddress();
        long attemptMs = host.clock().elapsedMs();
        byAddress.attempt(address, attemptMs);
        byUser.attempt(credentials.user(), attemptMs);
        Visitor visitor = new Visitor(host, entrance, credentials);
        try {
            visitor.ask(wire -> Layout.read(wire.round(LOGIN_LIMIT), List.of()));
        } catch (Unanswered failure) {
            visitor.leave();
            LOG.info("The console's login of {} from {} failed", credentials, address);
            if (failure.kind() != Unanswered.Kind.LOGIN_REFUSED) {
                // An outage is no guess.
                byUser.forgive(credentials.user(), attemptMs);
            }
            throw failure.kind() == Unanswered.Kind.LOGIN_REFUSED
                    ? new Refusal(401, "The name or the password is wrong.")
                    : Refusal.of(failure);
        }
        byAddress.forgive(address, attemptMs);
        byUser.forgive(credentials.user(), attemptMs);
        LOG.info("The console has logged in {} from {}", credentials, address);
        boolean behindTls = call.header("Origin").orElse("").startsWith("https:");
        return begin(visitor, behindTls ? "; Secure" : "");
    }

    private synchronized Ticket begin(Visitor visitor, String moreAttributes) {
        makeRoom(MAX_SESSIONS_OF_A_USER, each -> Objects.equals(each.visitor().user(), visitor.user()));
        makeRoom(MAX_SESSIONS, each -> true);
        String cookie = secret();
        long nowMs = host.clock().elapsedMs();
        Session session = new Session(visitor, secret(), nowMs, nowMs);
        sessions.put(cookie, session);
        sweepLater();
        return new Ticket(setCookie(cookie) + moreAttributes, session.key());
    }

    private void makeRoom(int limit, Predicate<Session> counted) {
        List<Session> among = sessions.values().stream().filter(counted).toList();
        if (among.size() >= limit) {
            logOut(among.get(0).visitor());
        }
    }

    public synchronized void logOut(Visitor visitor) {
        endEach(session -> session.visitor().equals(visitor));
    }

    /** The value of a {@code Set-Cookie} header that makes the browser forget its session. */
    public String clearedCookie() {
        return setCookie("") + "; Max-Age=0";
    }

    public synchronized void close() {
        endEach(session -> true);
        if (everybody != null) {
            everybody.leave();
        }
        if (sweep != null) {
            sweep.cancel();
        }
    }

    /** A password is not kept beyond its session, also when no request comes. */
    private void sweepLater() {
        if (sweep == null && !sessions.isEmpty()) {
            sweep = host.scheduler().choreAfter(IDLE_MS / 2, this::sweep);
        }
    }

    private synchronized void sweep() {
        sweep = null;
        expire();
        sweepLater();
    }

    private void expire() {
        long nowMs = host.clock().elapsedMs();
        endEach(session -> nowMs - session.usedMs() >= IDLE_MS || nowMs - session.begunMs() >= LIFE_MS);
    }

    private void endEach(Predicate<Session> over) {
        sessions.values().stream()
                .filter(over)
                .forEach(session -> session.visitor().leave());
        sessions.values().removeIf(over);
    }

    private String setCookie(String value) {
        return cookieName + "=" + value + "; Path=/console/; HttpOnly; SameSite=Strict";
    }

    private String cookieIn(HttpCall call) {
        return Splitter.on(CharMatcher.anyOf(";,"))
                .trimResults()
                .splitToStream(call.header("Cookie").orElse(""))
                .filter(pair -> pair.startsWith(cookieName + "="))
                .map(pair -> pair.substring(cookieName.length() + 1))
                .findFirst()
                .orElse("");
    }

    private String secret() {
        byte[] bytes = new byte[SECRET_BYTES];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
