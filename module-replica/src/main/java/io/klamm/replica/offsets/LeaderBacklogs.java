package io.klamm.replica.offsets;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.klamm.config.LiveConfig;
import io.klamm.core.api.Peers;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.IoThreads;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import io.klamm.replica.Backlogs;
import io.klamm.replica.Backlogs.Backlog;
import io.klamm.replica.partition.DiskWork;
import io.klamm.replica.partition.Leading;
import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.TopicRef;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsPartition;
import org.apache.kafka.common.message.ListOffsetsRequestData.ListOffsetsTopic;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsPartitionResponse;
import org.apache.kafka.common.message.ListOffsetsResponseData.ListOffsetsTopicResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.ListOffsetsRequest;
import org.jspecify.annotations.Nullable;

/**
 * Asks each partition's leader: this broker's own logs, or another broker over a connection made for the occasion. Its
 * monitor guards the loop, which a broker that never asks another does not start.
 */
public final class LeaderBacklogs implements Backlogs, Service {
    private static final long TIMEOUT_MS = 3_000;
    private static final int MAX_REPLY_BYTES = 16 << 20;

    private final Partitions partitions;
    private final UnreadTimes times;
    private final IoThreads ioThreads;
    private final Images images;
    private final LocalBroker broker;
    private final Peers peers;
    private final LiveConfig config;
    private Peers.@Nullable Loop loop;
    private boolean stopped;

    @Inject
    LeaderBacklogs(
            Partitions partitions,
            UnreadTimes times,
            IoThreads ioThreads,
            Images images,
            LocalBroker broker,
            Peers peers,
            LiveConfig config) {
        this.partitions = partitions;
        this.times = times;
        this.ioThreads = ioThreads;
        this.images = images;
        this.broker = broker;
        this.peers = peers;
        this.config = config;
    }

    @Override
    public Stage stage() {
        return Stage.REPLICAS;
    }

    @Override
    public void start() {}

    @Override
    public synchronized void stop() throws InterruptedException {
        stopped = true;
        if (loop != null) {
            loop.close();
        }
    }

    @Override
    public CompletionStage<Map<Position, Backlog>> behind(Set<Position> positions) {
        ClusterImage image = images.current();
        Map<Position, Backlog> found = new ConcurrentHashMap<>();
        List<CompletableFuture<?>> parts = new ArrayList<>();
        Multimaps.index(positions, position -> leaderOf(position.partition(), image))
                .asMap()
                .forEach((id, asked) -> {
                    BrokerImage leader = image.brokers().get(id);
                    if (leader != null) {
                        parts.add((id == broker.id() ? askHere(asked, found) : askThere(leader, asked, found))
                                .toCompletableFuture());
                    }
                });
        return CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new))
                .handle((done, failure) -> found);
    }

    private static int leaderOf(TopicPartition partition, ClusterImage image) {
        TopicImage topic = image.topic(partition.topic());
        PartitionImage state = topic == null ? null : topic.partition(partition.partition());
        return state == null ? PartitionImage.NO_LEADER : state.leader();
    }

    private CompletionStage<?> askHere(Collection<Position> asked, Map<Position, Backlog> found) {
        DiskWork reads = new DiskWork(ioThreads);
        for (Position position : asked) {
            Partition partition = partitions.find(
                    TopicRef.named(position.partition().topic()),
                    position.partition().partition());
            Leading leading = partition == null ? null : partition.leading();
            if (partition != null && leading != null && leading.knowsWatermark()) {
                long highWatermark = partition.log().highWatermark();
                if (position.offset() >= highWatermark) {
                    found.put(position, new Backlog(highWatermark, NOTHING_UNREAD));
                } else {
                    reads.add(
                            partition.log(),
                            () -> found.put(
                                    position,
                                    new Backlog(highWatermark, times.oldestMs(partition, position.offset()))));
                }
            }
        }
        return reads.thenAnswer(found);
    }

    private synchronized CompletionStage<?> askThere(
            BrokerImage leader, Collection<Position> asked, Map<Position, Backlog> found) {
        Endpoint endpoint = leader.endpoint(config.current().network().interBrokerListenerName());
        if (stopped || endpoint == null) {
            return completedFuture(found);
        }
        Peers.Loop own = loop == null ? peers.newLoop("klamm-backlogs") : loop;
        loop = own;
        ListMultimap<TopicPartition, Position> byPartition = Multimaps.index(asked, Position::partition);
        return CompletableFuture.supplyAsync(
                        () -> own.dial(
                                leader.id(), endpoint, new Peers.Options(TIMEOUT_MS, -1, MAX_REPLY_BYTES, false)),
                        own)
                .thenCompose(link -> {
                    own.after(TIMEOUT_MS, link::close);
                    return link.send(request(byPartition), ListOffsetsResponseData.class, TIMEOUT_MS);
                })
                .thenAccept(reply -> reply.topics().forEach(topic -> read(topic, byPartition, found)));
    }

    private ListOffsetsRequestData request(ListMultimap<TopicPartition, Position> asked) {
        Map<String, ListOffsetsTopic> topics = new HashMap<>();
        asked.asMap().forEach((partition, positions) -> {
            ListOffsetsPartition question = new ListOffsetsPartition()
                    .setPartitionIndex(partition.partition())
                    .setTimestamp(ListOffsetsRequest.LATEST_TIMESTAMP);
            question.unknownTaggedFields()
                    .add(UnreadField.of(
                            positions.stream().mapToLong(Position::offset).toArray()));
            topics.computeIfAbsent(partition.topic(), name -> new ListOffsetsTopic().setName(name))
                    .partitions()
                    .add(question);
        });
        return new ListOffsetsRequestData().setReplicaId(broker.id()).setTopics(List.copyOf(topics.values()));
    }

    private static void read(
            ListOffsetsTopicResponse topic,
            ListMultimap<TopicPartition, Position> asked,
            Map<Position, Backlog> found) {
        for (ListOffsetsPartitionResponse answer : topic.partitions()) {
            List<Position> positions = asked.get(new TopicPartition(topic.name(), answer.partitionIndex()));
            long[] timesMs = UnreadField.in(answer);
            for (int i = 0; answer.errorCode() == Errors.NONE.code() && i < positions.size(); i++) {
                found.put(
                        positions.get(i), new Backlog(answer.offset(), i < timesMs.length ? timesMs[i] : UNKNOWN_TIME));
            }
        }
    }
}
