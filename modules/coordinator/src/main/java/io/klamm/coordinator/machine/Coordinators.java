package io.klamm.coordinator.machine;

import java.util.function.Supplier;

/** Starts coordinators, and makes them known to FindCoordinator. */
public interface Coordinators {
    /**
     * Call it in {@code Stage.COORDINATORS}, once for each key type.
     *
     * @param emptyState called each time that a partition is loaded
     */
    <S extends StateMachine<R>, R> Coordinator<S, R> start(
            CoordinatorSettings settings, RecordCodec<R> codec, Supplier<S> emptyState);
}
