package io.klamm.replica.produce;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;

import io.klamm.core.api.TxnChecks;
import io.klamm.log.AppendResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;

/** The records of one request that would open a transaction in their partitions, and wait for its coordinator's word. */
final class FirstWrites {
    private static final short FIRST_WITH_ABORTABLE = 11;
    private static final short FIRST_THAT_JOINS = 12;

    private record Waiting(Delivery delivery, TopicPartition partition, AppendResult.Unverified batch) {}

    private final List<Waiting> waiting = new ArrayList<>();

    void add(Delivery delivery, TopicPartition partition, AppendResult.Unverified batch) {
        waiting.add(new Waiting(delivery, partition, batch));
    }

    /** Completes with the deliveries, each of which is confirmed by then or has an objection. */
    CompletionStage<List<Delivery>> ask(TxnChecks checks, String transactionalId, short version) {
        AppendResult.Unverified first = waiting.get(0).batch();

        if (waiting.stream()
                .anyMatch(other -> other.batch().producerId() != first.producerId()
                        || other.batch().producerEpoch() != first.producerEpoch())) {
            return completedFuture(settle(partition -> Errors.INVALID_PRODUCER_ID_MAPPING, version));
        }
        Set<TopicPartition> partitions =
                waiting.stream().map(Waiting::partition).collect(toSet());
        return checks.check(
                        transactionalId,
                        first.producerId(),
                        first.producerEpoch(),
                        partitions,
                        version >= FIRST_THAT_JOINS)
                .thenApply(errors ->
                        settle(partition -> errors.getOrDefault(partition, Errors.COORDINATOR_NOT_AVAILABLE), version));
    }

    private List<Delivery> settle(Function<TopicPartition, Errors> verdicts, short version) {
        for (Waiting each : waiting) {
            Errors verdict = verdicts.apply(each.partition());
            if (verdict == Errors.NONE) {
                each.batch().confirm().run();
            } else {
                each.delivery().objection = objection(verdict, version);
            }
        }
        return waiting.stream().map(Waiting::delivery).toList();
    }

    /** Old clients retry only some codes, and give up on those that they do not know. */
    static AppendResult.Refused objection(Errors verdict, short version) {
        Errors error = switch (verdict) {
            case COORDINATOR_NOT_AVAILABLE -> Errors.NOT_ENOUGH_REPLICAS;
            case CONCURRENT_TRANSACTIONS -> version >= FIRST_THAT_JOINS ? verdict : Errors.NOT_ENOUGH_REPLICAS;
            case TRANSACTION_ABORTABLE -> version >= FIRST_WITH_ABORTABLE ? verdict : Errors.INVALID_TXN_STATE;
            case PRODUCER_FENCED -> Errors.INVALID_PRODUCER_EPOCH;
            default -> verdict;
        };
        String message = verdict == Errors.TRANSACTION_ABORTABLE
                ? "The partition is not in the producer's transaction"
                : "The transaction was not confirmed: " + verdict;
        return new AppendResult.Refused(error, message, List.of());
    }
}
