package io.klamm.security.token;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.message.RenewDelegationTokenRequestData;
import org.apache.kafka.common.message.RenewDelegationTokenResponseData;
import org.apache.kafka.common.protocol.ApiKeys;

/** Lets a token live longer, by at most {@code delegation.token.expiry.time.ms} and never beyond its greatest age. */
@Serves(api = ApiKeys.RENEW_DELEGATION_TOKEN, minVersion = 0, maxVersion = 2)
public final class RenewTokenHandler
        implements ApiHandler<RenewDelegationTokenRequestData, RenewDelegationTokenResponseData> {
    private final Tokens tokens;

    @Inject
    RenewTokenHandler(Tokens tokens) {
        this.tokens = tokens;
    }

    @Override
    public CompletionStage<RenewDelegationTokenResponseData> handle(
            Caller caller, RenewDelegationTokenRequestData request) {
        long longestMs = tokens.config.expiryTimeMs();
        return tokens.endAfter(
                        caller,
                        request.hmac(),
                        request.renewPeriodMs() <= 0 ? longestMs : Math.min(request.renewPeriodMs(), longestMs))
                .thenApply(outcome -> new RenewDelegationTokenResponseData()
                        .setErrorCode(outcome.error().code())
                        .setExpiryTimestampMs(outcome.result().orElse(-1L)));
    }
}
