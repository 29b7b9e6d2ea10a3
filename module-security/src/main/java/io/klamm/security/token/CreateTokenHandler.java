package io.klamm.security.token;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Strings;
import com.google.common.math.LongMath;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.time.Clock;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.znode.TokenNode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.CreateDelegationTokenRequestData;
import org.apache.kafka.common.message.CreateDelegationTokenResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.token.delegation.TokenInformation;

/** Issues a delegation token, to the caller or to a user for whom the caller may (KIP-373). */
@Serves(api = ApiKeys.CREATE_DELEGATION_TOKEN, minVersion = 0, maxVersion = 3)
public final class CreateTokenHandler
        implements ApiHandler<CreateDelegationTokenRequestData, CreateDelegationTokenResponseData> {
    static final int FIRST_WITH_REQUESTER = 3;
    private static final int MAX_TOKENS = 20_000;
    private static final int MAX_BYTES = 4_096;

    private final Tokens tokens;
    private final AdminWriter writer;
    private final Clock clock;

    @Inject
    CreateTokenHandler(Tokens tokens, AdminWriter writer, Clock clock) {
        this.tokens = tokens;
        this.writer = writer;
        this.clock = clock;
    }

    @Override
    public CompletionStage<CreateDelegationTokenResponseData> handle(
            Caller caller, CreateDelegationTokenRequestData request) {
        KafkaPrincipal requester = Tokens.plain(caller.principal());
        KafkaPrincipal owner = Strings.isNullOrEmpty(request.ownerPrincipalName())
                ? requester
                : new KafkaPrincipal(Strings.nullToEmpty(request.ownerPrincipalType()), request.ownerPrincipalName());
        List<KafkaPrincipal> renewers = request.renewers().stream()
                .map(renewer -> new KafkaPrincipal(renewer.principalType(), renewer.principalName()))
                .toList();
        CreateDelegationTokenResponseData reply = new CreateDelegationTokenResponseData()
                .setPrincipalType(owner.getPrincipalType())
                .setPrincipalName(owner.getName())
                .setIssueTimestampMs(-1)
                .setExpiryTimestampMs(-1)
                .setMaxTimestampMs(-1);
        if (caller.apiVersion() >= FIRST_WITH_REQUESTER) {
            reply.setTokenRequesterPrincipalType(requester.getPrincipalType())
                    .setTokenRequesterPrincipalName(requester.getName());
        }
        Errors objection = objection(caller, owner, renewers);
        if (objection != Errors.NONE) {
            return completedFuture(reply.setErrorCode(objection.code()));
        }
        long nowMs = clock.wallMs();
        long lifetimeMs = request.maxLifetimeMs() <= 0
                ? tokens.config.maxLifetimeMs()
                : Math.min(request.maxLifetimeMs(), tokens.config.maxLifetimeMs());
        TokenInformation token = new TokenInformation(
                Uuid.randomUuid().toString(),
                owner,
                requester,
                renewers,
                nowMs,
                LongMath.saturatedAdd(nowMs, lifetimeMs),
                LongMath.saturatedAdd(nowMs, Math.min(lifetimeMs, tokens.config.expiryTimeMs())));
        return writer.<TokenInformation, TokenInformation>run(
                        List.of(token), AdminWriter.Mode.READ_BACK, mirror -> issued -> plan(mirror, issued))
                .thenApply(outcomes -> outcomes.get(0).error() != Errors.NONE
                        ? reply.setErrorCode(outcomes.get(0).error().code())
                        : reply.setTokenId(token.tokenId())
                                .setHmac(tokens.signed(token).hmac())
                                .setIssueTimestampMs(token.issueTimestamp())
                                .setExpiryTimestampMs(token.expiryTimestamp())
                                .setMaxTimestampMs(token.maxTimestamp()));
    }

    /** A login by token is always a user's, whatever type its owner had. */
    private Errors objection(Caller caller, KafkaPrincipal owner, List<KafkaPrincipal> renewers) {
        Errors error = tokens.objection(caller);
        if (error != Errors.NONE) {
            return error;
        }
        if (!owner.equals(Tokens.plain(caller.principal()))
                && !caller.access().may(AclOperation.CREATE_TOKENS, ResourceType.USER, owner.toString())) {
            return Errors.DELEGATION_TOKEN_AUTHORIZATION_FAILED;
        }
        return Stream.concat(Stream.of(owner), renewers.stream())
                        .allMatch(principal -> principal.getPrincipalType().equals(KafkaPrincipal.USER_TYPE))
                ? Errors.NONE
                : Errors.INVALID_PRINCIPAL_TYPE;
    }

    private static AdminWriter.Change<TokenInformation> plan(Mirror mirror, TokenInformation token) {
        String text = TokenNode.text(token);
        if (mirror.entities().below(Znodes.TOKENS).size() >= MAX_TOKENS || text.length() > MAX_BYTES) {
            throw Refusal.of(Errors.POLICY_VIOLATION);
        }
        return new AdminWriter.Change<>(
                mirror.entities().put(Tokens.pathOf(token.tokenId()), text, new HashSet<>()), token);
    }
}
