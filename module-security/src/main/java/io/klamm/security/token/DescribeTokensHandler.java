package io.klamm.security.token;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.time.IoThreads;
import io.klamm.metadata.mirror.Mirrors;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DescribeDelegationTokenRequestData;
import org.apache.kafka.common.message.DescribeDelegationTokenResponseData;
import org.apache.kafka.common.message.DescribeDelegationTokenResponseData.DescribedDelegationToken;
import org.apache.kafka.common.message.DescribeDelegationTokenResponseData.DescribedDelegationTokenRenewer;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.token.delegation.TokenInformation;

/** Lists, with their secrets, the tokens that the caller owns, may renew, or is allowed to see. */
@Serves(api = ApiKeys.DESCRIBE_DELEGATION_TOKEN, minVersion = 0, maxVersion = 3)
public final class DescribeTokensHandler
        implements ApiHandler<DescribeDelegationTokenRequestData, DescribeDelegationTokenResponseData> {
    private final Tokens tokens;
    private final Mirrors mirrors;
    private final IoThreads ioThreads;

    @Inject
    DescribeTokensHandler(Tokens tokens, Mirrors mirrors, IoThreads ioThreads) {
        this.tokens = tokens;
        this.mirrors = mirrors;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<DescribeDelegationTokenResponseData> handle(
            Caller caller, DescribeDelegationTokenRequestData request) {
        Errors objection = tokens.objection(caller);
        if (objection != Errors.NONE) {
            return completedFuture(new DescribeDelegationTokenResponseData().setErrorCode(objection.code()));
        }
        Set<KafkaPrincipal> owners = request.owners() == null
                ? null
                : request.owners().stream()
                        .map(owner -> new KafkaPrincipal(owner.principalType(), owner.principalName()))
                        .collect(toSet());
        return CompletableFuture.supplyAsync(
                () -> new DescribeDelegationTokenResponseData()
                        .setTokens(Tokens.allIn(mirrors.latest())
                                .filter(token -> owners == null
                                        || owners.contains(token.owner())
                                        || owners.contains(token.tokenRequester())
                                        || token.renewers().stream().anyMatch(owners::contains))
                                .filter(token -> maySee(caller, token))
                                .map(token ->
                                        describe(token, caller.apiVersion() >= CreateTokenHandler.FIRST_WITH_REQUESTER))
                                .toList()),
                ioThreads);
    }

    private static boolean maySee(Caller caller, TokenInformation token) {
        return token.ownerOrRenewer(Tokens.plain(caller.principal()))
                || caller.access().mayQuietly(AclOperation.DESCRIBE, ResourceType.DELEGATION_TOKEN, token.tokenId())
                || caller.access().mayQuietly(AclOperation.DESCRIBE_TOKENS, ResourceType.USER, token.ownerAsString());
    }

    private DescribedDelegationToken describe(TokenInformation token, boolean withRequester) {
        return new DescribedDelegationToken()
                .setTokenId(token.tokenId())
                .setHmac(tokens.signed(token).hmac())
                .setPrincipalType(token.owner().getPrincipalType())
                .setPrincipalName(token.owner().getName())
                .setTokenRequesterPrincipalType(
                        withRequester ? token.tokenRequester().getPrincipalType() : "")
                .setTokenRequesterPrincipalName(
                        withRequester ? token.tokenRequester().getName() : "")
                .setIssueTimestamp(token.issueTimestamp())
                .setExpiryTimestamp(token.expiryTimestamp())
                .setMaxTimestamp(token.maxTimestamp())
                .setRenewers(token.renewers().stream()
                        .map(renewer -> new DescribedDelegationTokenRenewer()
                                .setPrincipalType(renewer.getPrincipalType())
                                .setPrincipalName(renewer.getName()))
                        .toList());
    }
}
