package io.klamm.replica.partition;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.klamm.config.LiveConfig;
import io.klamm.config.TopicConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Scheduler;
import io.klamm.log.Logs;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.ImageDelta;
import io.klamm.metadata.Images;
import io.klamm.metadata.LocalStatus;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.common.TopicIdPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens, leads, follows and gives up partitions as the image says. Its monitor orders images, settings and checks. */
public final class Replicas implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Replicas.class);
    private static final long LONGEST_CHECK_PAUSE_MS = 1_000;
    private static final long SHORTEST_CHECK_PAUSE_MS = 10;
    private static final int CHECKS_PER_LAG_TIME = 10;
    /** A log that goes offline by itself, with no request to notice, is found at one of so many checks. */
    private static final int CHECKS_PER_FULL_CHECK = 60;

    private final Images images;
    private final LiveConfig config;
    private final LocalBroker broker;
    private final Partitions partitions;
    private final Host host;
    private final Roles roles;
    private final Folders folders;
    private final Standing standing;
    private final AtomicBoolean checkPlanned = new AtomicBoolean();
    private Images.@Nullable Subscription subscription;
    private Scheduler.@Nullable Cancellable checks;

    /** This broker's incarnation, while it is admitted. */
    private @Nullable BrokerImage self;

    private boolean everAdmitted;
    private long checkCount;

    @Inject
    public Replicas(
            Images images,
            LiveConfig config,
            LocalBroker broker,
            Logs logs,
            Partitions partitions,
            Host host,
            Roles roles,
            LocalStatus status) {
        this.images = images;
        this.config = config;
        this.broker = broker;
        this.partitions = partitions;
        this.host = host;
        this.roles = roles;
        folders = new Folders(logs, host, broker);
        standing = new Standing(status, host.reports);
    }

    @Override
    public Stage stage() {
        return Stage.REPLICAS;
    }

    @Override
    public void start() {
        host.onDiskFailure = () -> {
            if (checkPlanned.compareAndSet(false, true)) {
                host.scheduler.choreAfter(0, this::check);
            }
        };
        folders.takeStock();
        config.watch(all -> all.topic(Map.of()), defaults -> onTopicDefaults());
        subscription = images.subscribe(this::onImage);
        folders.bootEnded();
        long pauseMs = Longs.constrainToRange(
                host.lagTimeMaxMs / CHECKS_PER_LAG_TIME, SHORTEST_CHECK_PAUSE_MS, LONGEST_CHECK_PAUSE_MS);
        checks = host.scheduler.choreEvery(pauseMs, this::check);
    }

    @Override
    public void stop() {
        if (subscription != null) {
            subscription.cancel();
        }
        if (checks != null) {
            checks.cancel();
        }
        synchronized (this) {
            partitions.topics().forEach(this::drop);
        }
    }

    private synchronized void onImage(ClusterImage image, ImageDelta delta) {
        boolean brokersChanged = !image.brokers().equals(host.brokers);
        host.brokers = image.brokers();
        BrokerImage before = self;
        self = image.admitted() ? image.brokers().get(broker.id()) : null;
        boolean reborn = before != null && (self == null || self.epoch() != before.epoch());
        if (reborn) {
            partitions.topics().forEach(topic -> topic.forEach(roles::resign));
        }
        if (self != null) {
            everAdmitted = true;
            standing.admitted();
        }
        for (TopicImage removed : delta.removedTopics()) {
            HostedTopic hosted = partitions.topic(removed.id());
            if (hosted != null) {
                drop(hosted);
            }
        }
        (reborn ? image.topics() : delta.changedTopics()).forEach(topic -> host(topic, image));
        folders.sweep(image);
        if (brokersChanged) {
            partitions.topics().forEach(topic -> topic.forEach(Replicas::review));
        }
        standing.publish(host.brokers);
    }

    private synchronized void onTopicDefaults() {
        for (HostedTopic topic : partitions.topics()) {
            TopicConfig changed = configOf(topic.image(), topic);
            topic.forEach(partition -> reconfigure(partition, changed));
            partitions.put(new HostedTopic(topic.image(), changed, topic.byIndex()));
        }
    }

    /** Looks for what no event announces: followers that have fallen silent, failed disks, and compaction's progress. */
    private synchronized void check() {
        boolean full = checkPlanned.getAndSet(false)
                || !folders.areAllDirsOnline()
                || standing.hasOffline()
                || ++checkCount % CHECKS_PER_FULL_CHECK == 0;
        for (HostedTopic topic : partitions.topics()) {
            if (full || topic.replicated()) {
                topic.forEach(this::check);
            }
            if (topic.config().compact() && self != null) {
                standing.publishCompaction(topic, broker.id());
            }
        }
        standing.publish(host.brokers);
    }

    private void check(Partition partition) {
        if (requireNonNull(partition.state()).replicas().size() > 1) {
            review(partition);
        }
        standing.look(partition);
    }

    private void host(TopicImage topic, ClusterImage image) {
        HostedTopic before = partitions.topic(topic.id());
        boolean sameConfig = before != null && before.image().config().equals(topic.config());
        TopicConfig topicConfig = before != null && sameConfig ? before.config() : configOf(topic, before);
        List<@Nullable Partition> byIndex = new ArrayList<>(topic.partitions().size());
        for (PartitionImage state : topic.partitions()) {
            Partition partition = before == null ? null : before.partition(state.index());
            if (!state.replicas().contains(broker.id())) {
                partition = null;
            } else if (partition == null) {
                partition = open(new TopicIdPartition(topic.id(), state.index(), topic.name()), topicConfig, image);
            } else if (!sameConfig) {
                reconfigure(partition, topicConfig);
            }
            if (partition != null) {
                partition.log().keepTombstonesFrom(topic.compactedByOthers(state, broker.id()));
                roles.take(partition, state, self);
                standing.look(partition);
            }
            byIndex.add(partition);
        }
        HostedTopic after = new HostedTopic(topic, topicConfig, byIndex);
        partitions.put(after);
        if (before != null) {
            before.forEach(partition -> {
                if (after.partition(partition.id().partition()) == null) {
                    giveUp(partition);
                }
            });
        }
    }

    /** A folder that is missing is made only once the controller knows, or the next boot would take it for the old one. */
    private @Nullable Partition open(TopicIdPartition id, TopicConfig topicConfig, ClusterImage image) {
        if (!everAdmitted && folders.lacks(id)) {
            if (subscription == null) {
                LOG.warn("{} has no folder in log.dirs, and begins empty", id.topicPartition());
            }
            standing.lacks(id);
            return null;
        }
        return folders.open(id, topicConfig, image);
    }

    private TopicConfig configOf(TopicImage topic, @Nullable HostedTopic before) {
        return config.current()
                .storedTopic(
                        topic.config(),
                        before == null ? Map.of() : before.config().overrides(),
                        problem -> LOG.error("A stored setting of topic {} is not applied: {}", topic.name(), problem));
    }

    private static void reconfigure(Partition partition, TopicConfig changed) {
        partition.log().reconfigure(changed);
        review(partition);
    }

    private static void review(Partition partition) {
        Leading leading = partition.leading();
        if (leading != null) {
            leading.review();
        }
    }

    private void drop(HostedTopic topic) {
        partitions.remove(topic);
        host.traffic.forget(topic.image().id());
        topic.forEach(this::giveUp);
    }

    private void giveUp(Partition partition) {
        roles.resign(partition);
        standing.forget(partition);
        folders.abandon(partition);
    }
}
