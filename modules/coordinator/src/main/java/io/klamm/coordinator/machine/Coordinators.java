package io.klamm.coordinator.machine;

import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.requests.FindCoordinatorRequest.CoordinatorType;
import org.jspecify.annotations.Nullable;

/** Starts coordinators, and makes them known to FindCoordinator. */
public interface Coordinators {
    /**
     * Call it in {@code Stage.COORDINATORS}, once for each key type.
     *
     * @param emptyState called each time that a partition is loaded
     */
    <S extends StateMachine<R>, R> Coordinator<S, R> start(
            CoordinatorSettings settings, RecordCodec<R> codec, Supplier<S> emptyState);

    /** The partition that holds {@code key}, or null while the coordinator's topic does not exist. */
    @Nullable
    TopicPartition partitionOf(CoordinatorType keyType, String key);

    /** Likewise, and creates the topic if need be. It fails if that cannot be done yet. */
    CompletionStage<TopicPartition> ensurePartitionOf(CoordinatorType keyType, String key);

    /** The broker that coordinates {@code key}, or -1. */
    int brokerOf(CoordinatorType keyType, String key);
}
