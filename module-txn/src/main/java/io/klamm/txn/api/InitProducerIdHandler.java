package io.klamm.txn.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.base.Throwables;
import io.klamm.config.LiveConfig;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Access;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.text.UserText;
import io.klamm.core.time.Clock;
import io.klamm.txn.producerids.ProducerIds;
import io.klamm.txn.state.Producer;
import io.klamm.txn.state.Step;
import io.klamm.txn.state.Transactions;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Gives a transactional producer its next epoch, which fences the one before. An idempotent producer gets a new id at
 * epoch 0, also when it names one that it had before, as in Kafka.
 */
@Serves(api = ApiKeys.INIT_PRODUCER_ID, minVersion = 0, maxVersion = 5)
public final class InitProducerIdHandler implements ApiHandler<InitProducerIdRequestData, InitProducerIdResponseData> {
    private static final Logger LOG = LoggerFactory.getLogger(InitProducerIdHandler.class);
    private static final int FIRST_WITH_PRODUCER_FENCED = 4;

    private final ProducerIds ids;
    private final Transactions transactions;
    private final int maxTimeoutMs;
    private final RateLimitedLog timeouts;
    private final RateLimitedLog shortages;

    @Inject
    InitProducerIdHandler(ProducerIds ids, Transactions transactions, LiveConfig config, Clock clock) {
        this.ids = ids;
        this.transactions = transactions;
        maxTimeoutMs = config.current().txn().maxTimeoutMs();
        timeouts = new RateLimitedLog(LOG, Level.WARN, clock);
        shortages = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    @Override
    public CompletionStage<InitProducerIdResponseData> handle(Caller caller, InitProducerIdRequestData request) {
        return init(caller.access(), request)
                .thenApply(step -> new InitProducerIdResponseData()
                        .setErrorCode(OldClients.code(step.error(), caller.apiVersion(), FIRST_WITH_PRODUCER_FENCED))
                        .setProducerId(step.producer().id())
                        .setProducerEpoch(step.producer().epoch()));
    }

    private static Errors objection(Access access, @Nullable String id) {
        if (id != null) {
            return access.mayOnTransaction(AclOperation.WRITE, id)
                    ? Errors.NONE
                    : Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED;
        }
        return access.mayOnAny(AclOperation.WRITE, ResourceType.TOPIC)
                        || access.mayOnCluster(AclOperation.IDEMPOTENT_WRITE)
                ? Errors.NONE
                : Errors.CLUSTER_AUTHORIZATION_FAILED;
    }

    private CompletionStage<Step> init(Access access, InitProducerIdRequestData request) {
        Errors denial = objection(access, request.transactionalId());
        if (denial != Errors.NONE) {
            return completedFuture(Step.refused(denial));
        }
        Producer sender = new Producer(request.producerId(), request.producerEpoch());
        if ((sender.id() == Producer.NONE.id()) != (sender.epoch() == Producer.NONE.epoch())) {
            return completedFuture(Step.refused(Errors.INVALID_REQUEST));
        }
        String id = request.transactionalId();
        if (id == null) {
            return ids.next()
                    .thenApply(fresh -> new Step(Errors.NONE, new Producer(fresh, (short) 0), null))
                    .exceptionally(this::shortage);
        }
        int timeoutMs = request.transactionTimeoutMs();
        if (Transactions.isValidId(id) && (timeoutMs <= 0 || timeoutMs > maxTimeoutMs)) {
            // The reply has no room for a message.
            timeouts.log(
                    "Refused transactional.id {} a time-out of {} ms; transaction.max.timeout.ms is {}",
                    UserText.quote(id),
                    timeoutMs,
                    maxTimeoutMs);
            return completedFuture(Step.refused(Errors.INVALID_TRANSACTION_TIMEOUT));
        }
        Supplier<CompletionStage<Step>> attempt =
                () -> transactions.take(id, (rules, txn) -> rules.init(txn, sender, timeoutMs));
        // The first try may find no id at hand, or end the earlier producer's transaction.
        return attempt.get().thenCompose(step -> switch (step.error()) {
            case COORDINATOR_LOAD_IN_PROGRESS ->
                ids.whenAtHand().thenCompose(ready -> attempt.get()).exceptionally(this::shortage);
            case CONCURRENT_TRANSACTIONS -> attempt.get();
            default -> completedFuture(step);
        });
    }

    private Step shortage(Throwable failure) {
        shortages.log(
                "A producer has to ask again for its id: {}",
                Throwables.getRootCause(failure).toString());
        return Step.refused(Errors.COORDINATOR_LOAD_IN_PROGRESS);
    }
}
