package io.klamm.replica.partition;

import io.klamm.config.LiveConfig;
import io.klamm.config.TopicConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.log.Logs;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.ImageDelta;
import io.klamm.metadata.Images;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicIdPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens, leads and gives up partitions as the image says. Its monitor orders images and changes of topic defaults. */
public final class Replicas implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Replicas.class);

    private final Images images;
    private final LiveConfig config;
    private final LocalBroker broker;
    private final Partitions partitions;
    private final LeadershipWatchers watchers;
    private final Folders folders;
    private Images.@Nullable Subscription subscription;

    @Inject
    Replicas(
            Images images,
            LiveConfig config,
            LocalBroker broker,
            Logs logs,
            Partitions partitions,
            LeadershipWatchers watchers) {
        this.images = images;
        this.config = config;
        this.broker = broker;
        this.partitions = partitions;
        this.watchers = watchers;
        folders = new Folders(logs);
    }

    @Override
    public Stage stage() {
        return Stage.REPLICAS;
    }

    @Override
    public void start() {
        folders.takeStock();
        config.watch(all -> all.topic(Map.of()), defaults -> onTopicDefaults());
        subscription = images.subscribe(this::onImage);
        folders.bootEnded();
    }

    @Override
    public void stop() {
        if (subscription != null) {
            subscription.cancel();
        }
        synchronized (this) {
            partitions.topics().forEach(this::drop);
        }
    }

    private synchronized void onImage(ClusterImage image, ImageDelta delta) {
        for (TopicImage removed : delta.removedTopics()) {
            HostedTopic hosted = partitions.topic(removed.id());
            if (hosted != null) {
                drop(hosted);
            }
        }
        delta.changedTopics().forEach(topic -> follow(topic, image));
        folders.sweep(image);
    }

    private synchronized void onTopicDefaults() {
        for (HostedTopic topic : partitions.topics()) {
            TopicConfig changed = configOf(topic.image(), topic);
            topic.forEach(partition -> partition.log().reconfigure(changed));
            partitions.put(new HostedTopic(topic.image(), changed, topic.byIndex()));
        }
    }

    private void follow(TopicImage topic, ClusterImage image) {
        HostedTopic before = partitions.topic(topic.id());
        boolean sameConfig = before != null && before.image().config().equals(topic.config());
        TopicConfig topicConfig = before != null && sameConfig ? before.config() : configOf(topic, before);
        List<@Nullable Partition> byIndex = new ArrayList<>(topic.partitions().size());
        for (PartitionImage state : topic.partitions()) {
            if (!state.replicas().contains(broker.id())) {
                byIndex.add(null);
                continue;
            }
            Partition partition = before == null ? null : before.partition(state.index());
            if (partition == null) {
                partition =
                        folders.open(new TopicIdPartition(topic.id(), state.index(), topic.name()), topicConfig, image);
            } else if (!sameConfig) {
                partition.log().reconfigure(topicConfig);
            }
            takeRole(partition, state, image.admitted());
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

    private TopicConfig configOf(TopicImage topic, @Nullable HostedTopic before) {
        return config.current()
                .storedTopic(
                        topic.config(),
                        before == null ? Map.of() : before.config().overrides(),
                        problem -> LOG.error("A stored setting of topic {} is not applied: {}", topic.name(), problem));
    }

    private void takeRole(Partition partition, PartitionImage state, boolean admitted) {
        if (!admitted || state.leader() != broker.id()) {
            resign(partition);
        } else if (partition.leaderEpoch() == state.leaderEpoch()) {
            partition.lead(state);
        } else {
            resign(partition);
            partition.lead(state);
            watchers.elected(partition);
        }
    }

    private void resign(Partition partition) {
        if (partition.leaderEpoch() != Partition.NO_EPOCH) {
            partition.resign();
            watchers.resigned(partition);
        }
    }

    private void drop(HostedTopic topic) {
        partitions.remove(topic);
        topic.forEach(this::giveUp);
    }

    private void giveUp(Partition partition) {
        resign(partition);
        folders.abandon(partition);
    }
}
