package io.klamm.security.token;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.math.LongMath;
import io.klamm.config.LiveConfig;
import io.klamm.config.SecurityConfig;
import io.klamm.core.api.Caller;
import io.klamm.core.time.Clock;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Outcome;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.TokenNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.apache.kafka.common.security.token.delegation.DelegationToken;
import org.apache.kafka.common.security.token.delegation.TokenInformation;
import org.jspecify.annotations.Nullable;

/** The delegation tokens in ZooKeeper. A token's secret is not stored: it is the HMAC of its id. Any thread may call it. */
@Singleton
public final class Tokens {
    private static final String ALGORITHM = "HmacSHA512";

    final SecurityConfig.Tokens config;
    private final Mirrors mirrors;
    private final AdminWriter writer;
    private final Clock clock;

    @Inject
    Tokens(LiveConfig config, Mirrors mirrors, AdminWriter writer, Clock clock) {
        this.config = config.current().security().tokens();
        this.mirrors = mirrors;
        this.writer = writer;
        this.clock = clock;
    }

    /** Nothing unless one may log in with it now. */
    public Optional<DelegationToken> inForce(String id) {
        return read(mirrors.latest().entities().get(pathOf(id)))
                .filter(token -> config.secret().isPresent() && !isOver(token))
                .map(this::signed);
    }

    /** Why the caller may not use the requests about tokens, or {@code NONE}. A token cannot be had for a token. */
    Errors objection(Caller caller) {
        KafkaPrincipal principal = caller.principal();
        boolean anonymous = caller.protocol() == SecurityProtocol.PLAINTEXT
                || (caller.protocol() == SecurityProtocol.SSL && principal.equals(KafkaPrincipal.ANONYMOUS));
        if (anonymous || principal.tokenAuthenticated()) {
            return Errors.DELEGATION_TOKEN_REQUEST_NOT_ALLOWED;
        }
        return config.secret().isPresent() ? Errors.NONE : Errors.DELEGATION_TOKEN_AUTH_DISABLED;
    }

    /** Those that cannot be read are left out. */
    static Stream<TokenInformation> allIn(Mirror mirror) {
        return mirror.entities().below(Znodes.TOKENS).values().stream().flatMap(node -> read(node).stream());
    }

    boolean isOver(TokenInformation token) {
        return Math.min(token.expiryTimestamp(), token.maxTimestamp()) < clock.wallMs();
    }

    DelegationToken signed(TokenInformation token) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(config.secret().orElseThrow().value().getBytes(UTF_8), ALGORITHM));
            return new DelegationToken(token, mac.doFinal(token.tokenId().getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK lacks " + ALGORITHM, e);
        }
    }

    /** Lets the token that has {@code hmac} end after {@code periodMs}, or with a negative one removes it. The result is its end. */
    CompletionStage<Outcome<Long>> endAfter(Caller caller, byte[] hmac, long periodMs) {
        Errors objection = objection(caller);
        if (objection != Errors.NONE) {
            return completedFuture(Outcome.refused(Refusal.of(objection)));
        }
        KafkaPrincipal asker = plain(caller.principal());
        return writer.<KafkaPrincipal, Long>run(
                        List.of(asker),
                        AdminWriter.Mode.READ_BACK,
                        mirror -> principal -> plan(mirror, principal, hmac, periodMs))
                .thenApply(outcomes -> outcomes.get(0));
    }

    private AdminWriter.Change<Long> plan(Mirror mirror, KafkaPrincipal asker, byte[] hmac, long periodMs) {
        TokenInformation token = allIn(mirror)
                .filter(each -> MessageDigest.isEqual(signed(each).hmac(), hmac))
                .findFirst()
                .orElseThrow(() -> Refusal.of(Errors.DELEGATION_TOKEN_NOT_FOUND));
        if (!token.ownerOrRenewer(asker)) {
            throw Refusal.of(Errors.DELEGATION_TOKEN_OWNER_MISMATCH);
        }
        String path = pathOf(token.tokenId());
        if (periodMs < 0) {
            return new AdminWriter.Change<>(List.of(Write.delete(path)), clock.wallMs());
        }
        if (isOver(token)) {
            throw Refusal.of(Errors.DELEGATION_TOKEN_EXPIRED);
        }
        token.setExpiryTimestamp(Math.min(token.maxTimestamp(), LongMath.saturatedAdd(clock.wallMs(), periodMs)));
        return new AdminWriter.Change<>(
                mirror.entities().put(path, TokenNode.text(token), new HashSet<>()), token.expiryTimestamp());
    }

    /** A plug-in's subclass equals no stored principal. */
    static KafkaPrincipal plain(KafkaPrincipal principal) {
        return new KafkaPrincipal(principal.getPrincipalType(), principal.getName());
    }

    static String pathOf(String id) {
        return Znodes.TOKENS + "/" + id;
    }

    private static Optional<TokenInformation> read(@Nullable Znode node) {
        try {
            return node == null ? Optional.empty() : Optional.of(TokenNode.parse(node.text()));
        } catch (BadZnodeException e) {
            return Optional.empty();
        }
    }
}
