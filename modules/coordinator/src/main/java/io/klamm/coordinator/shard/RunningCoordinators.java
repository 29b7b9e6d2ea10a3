package io.klamm.coordinator.shard;

import static java.util.Objects.requireNonNull;

import io.klamm.controller.InternalTopics;
import io.klamm.coordinator.machine.Coordinator;
import io.klamm.coordinator.machine.CoordinatorSettings;
import io.klamm.coordinator.machine.Coordinators;
import io.klamm.coordinator.machine.RecordCodec;
import io.klamm.coordinator.machine.StateMachine;
import io.klamm.core.metrics.Spread;
import io.klamm.core.time.Clock;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.Images;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import io.klamm.replica.Leaderships;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.requests.FindCoordinatorRequest.CoordinatorType;
import org.jspecify.annotations.Nullable;

/** The coordinators that this broker runs, by key type. Any thread may call it. */
public final class RunningCoordinators implements Coordinators {
    private final Map<Byte, CoordinatorSettings.Topic> topicsByKeyType = new ConcurrentHashMap<>();

    private final Leaderships leaderships;
    private final Images images;
    private final KeyPlacement placement;
    private final InternalTopics internalTopics;
    private final Clock clock;
    private final Scheduler scheduler;

    @Inject
    RunningCoordinators(
            Leaderships leaderships,
            Images images,
            KeyPlacement placement,
            InternalTopics internalTopics,
            Clock clock,
            Scheduler scheduler) {
        this.internalTopics = internalTopics;
        this.leaderships = leaderships;
        this.images = images;
        this.placement = placement;
        this.clock = clock;
        this.scheduler = scheduler;
    }

    @Override
    public <S extends StateMachine<R>, R> Coordinator<S, R> start(
            CoordinatorSettings settings, RecordCodec<R> codec, Supplier<S> emptyState) {
        if (topicsByKeyType.putIfAbsent(settings.keyType().id(), settings.topic()) != null) {
            throw new IllegalStateException("A coordinator for " + settings.keyType() + " keys is running already");
        }

        ShardedCoordinator<S, R> coordinator = new ShardedCoordinator<>(
                new Blueprint<>(settings, codec, emptyState, clock, scheduler, new Spread()), images, placement);
        leaderships.watch(settings.topic().name(), coordinator);
        return coordinator;
    }

    @Override
    public @Nullable TopicPartition partitionOf(CoordinatorType keyType, String key) {
        TopicImage topic = images.current().topic(settingsOf(keyType).name());
        return topic == null ? null : partitionOf(key, topic);
    }

    @Override
    public CompletionStage<TopicPartition> ensurePartitionOf(CoordinatorType keyType, String key) {
        CoordinatorSettings.Topic topic = settingsOf(keyType);
        return internalTopics
                .ensure(topic.name(), topic.partitions(), topic.replicationFactor(), topic.configs())
                .thenApply(created -> partitionOf(key, created));
    }

    @Override
    public int brokerOf(CoordinatorType keyType, String key) {
        TopicImage topic = images.current().topic(settingsOf(keyType).name());
        return topic == null
                ? PartitionImage.NO_LEADER
                : topic.partitions().get(partitionOf(key, topic).partition()).leader();
    }

    private CoordinatorSettings.Topic settingsOf(CoordinatorType keyType) {
        return requireNonNull(topicFor(keyType.id()), "That coordinator has not started");
    }

    private TopicPartition partitionOf(String key, TopicImage topic) {
        return new TopicPartition(topic.name(), placement.partitionOf(key, topic));
    }

    /** Null if nothing coordinates keys of that type. */
    CoordinatorSettings.@Nullable Topic topicFor(byte keyType) {
        return topicsByKeyType.get(keyType);
    }
}
