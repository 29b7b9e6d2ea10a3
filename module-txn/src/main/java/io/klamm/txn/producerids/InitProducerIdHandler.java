package io.klamm.txn.producerids;

import static java.util.concurrent.CompletableFuture.completedStage;
import static org.apache.kafka.common.protocol.ApiKeys.INIT_PRODUCER_ID;
import static org.apache.kafka.common.record.internal.RecordBatch.NO_PRODUCER_EPOCH;
import static org.apache.kafka.common.record.internal.RecordBatch.NO_PRODUCER_ID;

import com.google.common.base.Throwables;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Gives an idempotent producer a new id at epoch 0, also when it names an id that it had before, as Kafka does. */
@Serves(api = INIT_PRODUCER_ID, minVersion = 0, maxVersion = 5)
public final class InitProducerIdHandler implements ApiHandler<InitProducerIdRequestData, InitProducerIdResponseData> {
    private static final Logger LOG = LoggerFactory.getLogger(InitProducerIdHandler.class);

    private final ProducerIds ids;
    private final RateLimitedLog transactional;
    private final RateLimitedLog shortages;

    @Inject
    InitProducerIdHandler(ProducerIds ids, Clock clock) {
        this.ids = ids;
        this.transactional = new RateLimitedLog(LOG, Level.WARN, clock);
        this.shortages = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    @Override
    public CompletionStage<InitProducerIdResponseData> handle(Caller caller, InitProducerIdRequestData request) {
        if (request.transactionalId() != null) {
            // The reply has no room for a message.
            transactional.log(
                    "Refused transactional.id {} of client {}: this broker does not support transactions",
                    UserText.quote(request.transactionalId()),
                    UserText.quote(caller.clientId()));
            return completedStage(refusal(Errors.INVALID_REQUEST));
        }
        if ((request.producerId() == NO_PRODUCER_ID) != (request.producerEpoch() == NO_PRODUCER_EPOCH)) {
            return completedStage(refusal(Errors.INVALID_REQUEST));
        }
        return ids.next()
                .thenApply(
                        id -> new InitProducerIdResponseData().setProducerId(id).setProducerEpoch((short) 0))
                .exceptionally(failure -> {
                    shortages.log(
                            "A producer has to ask again for its id: {}",
                            Throwables.getRootCause(failure).toString());
                    return refusal(Errors.COORDINATOR_LOAD_IN_PROGRESS);
                });
    }

    private static InitProducerIdResponseData refusal(Errors error) {
        return new InitProducerIdResponseData()
                .setErrorCode(error.code())
                .setProducerId(NO_PRODUCER_ID)
                .setProducerEpoch(NO_PRODUCER_EPOCH);
    }
}
