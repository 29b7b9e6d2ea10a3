package io.klamm.coordinator.shard;

import io.klamm.coordinator.machine.CoordinatorSettings;
import io.klamm.coordinator.machine.RecordCodec;
import io.klamm.core.metrics.Spread;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import java.util.function.Supplier;

/** What all shards of one coordinator have in common. */
record Blueprint<S, R>(
        CoordinatorSettings settings,
        RecordCodec<R> codec,
        Supplier<S> emptyState,
        Clock clock,
        Scheduler scheduler,
        Spread loadTimesMs) {}
