package io.klamm.security.token;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.message.ExpireDelegationTokenRequestData;
import org.apache.kafka.common.message.ExpireDelegationTokenResponseData;
import org.apache.kafka.common.protocol.ApiKeys;

/** Ends a token, now or after a while. */
@Serves(api = ApiKeys.EXPIRE_DELEGATION_TOKEN, minVersion = 0, maxVersion = 2)
public final class ExpireTokenHandler
        implements ApiHandler<ExpireDelegationTokenRequestData, ExpireDelegationTokenResponseData> {
    private final Tokens tokens;

    @Inject
    ExpireTokenHandler(Tokens tokens) {
        this.tokens = tokens;
    }

    @Override
    public CompletionStage<ExpireDelegationTokenResponseData> handle(
            Caller caller, ExpireDelegationTokenRequestData request) {
        return tokens.endAfter(caller, request.hmac(), request.expiryTimePeriodMs())
                .thenApply(outcome -> new ExpireDelegationTokenResponseData()
                        .setErrorCode(outcome.error().code())
                        .setExpiryTimestampMs(outcome.result().orElse(-1L)));
    }
}
