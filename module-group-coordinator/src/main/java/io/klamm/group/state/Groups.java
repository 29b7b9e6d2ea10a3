package io.klamm.group.state;

import static com.google.common.base.Preconditions.checkNotNull;
import static org.apache.kafka.common.internals.Topic.GROUP_METADATA_TOPIC_NAME;

import io.klamm.config.GroupConfig;
import io.klamm.config.LiveConfig;
import io.klamm.coordinator.machine.Coordinator;
import io.klamm.coordinator.machine.CoordinatorSettings;
import io.klamm.coordinator.machine.Coordinators;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Clock;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.records.GroupRecordCodec;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.ImageDelta;
import io.klamm.metadata.Images;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.requests.FindCoordinatorRequest.CoordinatorType;
import org.jspecify.annotations.Nullable;

/** Runs the group coordinator on {@code __consumer_offsets}. The life cycle's thread starts and stops it. */
public final class Groups implements Service {
    private final Coordinators coordinators;
    private final Images images;
    private final LiveConfig config;
    private final Membership.Factory memberships;
    private final MemoryBudget budget;
    private final TopicCatalog catalog;
    private final Clock clock;
    private final GroupCounts counts = new GroupCounts();
    private volatile @Nullable Coordinator<GroupShard, GroupRecord> coordinator;
    private Images.@Nullable Subscription subscription;

    /** Set before the shards hear of a deletion, unlike {@link Images#current}, so that no commit slips in after it. */
    private volatile ClusterImage image = ClusterImage.EMPTY;

    @Inject
    Groups(
            Coordinators coordinators,
            Images images,
            LiveConfig config,
            Membership.Factory memberships,
            MemoryBudget budget,
            TopicCatalog catalog,
            Clock clock) {
        this.coordinators = coordinators;
        this.images = images;
        this.config = config;
        this.memberships = memberships;
        this.budget = budget;
        this.catalog = catalog;
        this.clock = clock;
    }

    public Coordinator<GroupShard, GroupRecord> coordinator() {
        return checkNotNull(coordinator, "The group coordinator has not started");
    }

    @Override
    public Stage stage() {
        return Stage.COORDINATORS;
    }

    @Override
    public void start() {
        GroupConfig group = config.current().group();
        Retention retention = new Retention(
                TimeUnit.MINUTES.toMillis(group.offsetsRetentionMinutes()), group.offsetsRetentionCheckIntervalMs());
        image = images.current();
        catalog.follow(image, ImageDelta.between(ClusterImage.EMPTY, image));
        coordinator = coordinators.start(
                settings(group),
                new GroupRecordCodec(clock),
                () -> new GroupShard(memberships, retention, budget, () -> image, counts));
        subscription = images.subscribe(this::onImage);
    }

    @Override
    public void stop() throws InterruptedException {
        if (subscription != null) {
            subscription.cancel();
        }
        if (coordinator != null) {
            coordinator().stop();
        }
    }

    GroupCounts counts() {
        return counts;
    }

    private void onImage(ClusterImage next, ImageDelta delta) {
        image = next;
        catalog.follow(next, delta);
        if (!delta.removedTopics().isEmpty()) {
            // A shard that refuses catches up when it has loaded, or at its next sweep.
            coordinator().callAll(refusal -> refusal, (shard, turn) -> {
                shard.dropDeletedTopics(delta.removedTopics(), turn);
                return Errors.NONE;
            });
        }
    }

    private static CoordinatorSettings settings(GroupConfig group) {
        Map<String, String> topicConfigs = Map.of(
                TopicConfig.CLEANUP_POLICY_CONFIG,
                TopicConfig.CLEANUP_POLICY_COMPACT,
                TopicConfig.COMPRESSION_TYPE_CONFIG,
                "producer",
                TopicConfig.SEGMENT_BYTES_CONFIG,
                Integer.toString(group.offsetsTopicSegmentBytes()));
        return new CoordinatorSettings(
                CoordinatorType.GROUP,
                new CoordinatorSettings.Topic(
                        GROUP_METADATA_TOPIC_NAME,
                        group.offsetsTopicNumPartitions(),
                        group.offsetsTopicReplicationFactor(),
                        topicConfigs),
                CompressionType.forId(group.offsetsTopicCompressionCodec()),
                group.offsetsLoadBufferSizeBytes(),
                group.offsetsCommitTimeoutMs());
    }
}
