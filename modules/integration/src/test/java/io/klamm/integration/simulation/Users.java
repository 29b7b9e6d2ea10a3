package io.klamm.integration.simulation;

import static java.util.Objects.requireNonNull;

import io.klamm.controller.plan.Election;
import io.klamm.controller.plan.Reassignment;
import io.klamm.controller.plan.TopicRules;
import io.klamm.metadata.Assignment;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.znode.StateNode;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.replica.partition.Leading;
import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.TopicRef;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.common.message.ListOffsetsRequestData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.ListOffsetsRequest;

/** Clients and operators. They ask any broker that believes it leads, and tell the ledger what they hear. */
final class Users {
    private static final int PRODUCE_VERSION = 12;
    private static final int LIST_OFFSETS_VERSION = 11;
    private static final int TIMEOUT_MS = 3_000;
    private static final TopicRef TOPIC = TopicRef.named(Cluster.TOPIC);

    private final Cluster cluster;
    private final Timeline time;
    private int lastId;

    Users(Cluster cluster) {
        this.cluster = cluster;
        time = cluster.time;
    }

    void produce(int partition, boolean acksAll, Runnable onAcknowledgement) {
        withLeaders(partition, (life, leading) -> {
            int id = ++lastId;
            ProduceRequestData request =
                    new ProduceRequestData().setAcks((short) (acksAll ? -1 : 1)).setTimeoutMs(TIMEOUT_MS);
            ByteBuffer batch = Entry.encode(List.of(new Entry(0, time.random.nextInt(1, 4), -1, id)));
            request.topicData()
                    .add(new ProduceRequestData.TopicProduceData()
                            .setName(Cluster.TOPIC)
                            .setPartitionData(List.of(new ProduceRequestData.PartitionProduceData()
                                    .setIndex(partition)
                                    .setRecords(MemoryRecords.readableRecords(batch)))));
            life.whenAnswered(life.produces.handle(new Visitor(PRODUCE_VERSION, life.threads), request), reply -> {
                var answer =
                        reply.responses().iterator().next().partitionResponses().get(0);
                if (acksAll && answer.errorCode() == Errors.NONE.code()) {
                    cluster.ledger.acknowledged(partition, answer.baseOffset(), id);
                    onAcknowledgement.run();
                }
            });
        });
    }

    void askForEnd(int partition) {
        withLeaders(partition, (life, leading) -> {
            ListOffsetsRequestData request = new ListOffsetsRequestData()
                    .setTopics(List.of(new ListOffsetsRequestData.ListOffsetsTopic()
                            .setName(Cluster.TOPIC)
                            .setPartitions(List.of(new ListOffsetsRequestData.ListOffsetsPartition()
                                    .setPartitionIndex(partition)
                                    .setTimestamp(ListOffsetsRequest.LATEST_TIMESTAMP)))));
            life.whenAnswered(life.offsets.handle(new Visitor(LIST_OFFSETS_VERSION, life.threads), request), reply -> {
                var answer = reply.topics().get(0).partitions().get(0);
                if (answer.errorCode() == Errors.NONE.code()) {
                    cluster.ledger.shown(
                            partition,
                            answer.offset(),
                            answer.leaderEpoch()
                                    == requireNonNull(cluster.state(partition)).leaderEpoch());
                } else if (answer.errorCode() == Errors.OFFSET_NOT_AVAILABLE.code()) {
                    time.count(Reached.WATERMARK_WITHHELD);
                }
            });
        });
    }

    void deleteRecords(int partition) {
        withLeaders(partition, (life, leading) -> {
            long watermark =
                    requireNonNull(life.partitions.find(TOPIC, partition)).log().highWatermark();
            long offset = Math.max(0, watermark - time.spanMs(20));
            cluster.ledger.deletionAsked(partition, offset);
            leading.deleteRecordsBefore(offset, TIMEOUT_MS, error -> {
                if (error == Errors.NONE) {
                    time.count(Reached.RECORDS_DELETED);
                }
            });
        });
    }

    /** Plans from the mirror of {@code life}, however old that is. */
    void elect(Life life, int partition, Function<Election, StateNode> kind) {
        Mirror mirror = life.images.latest();
        Election election = Election.of(mirror.topic(Cluster.TOPIC), partition, mirror.members(), rules(mirror));
        if (election != null) {
            life.link.commit(election.writes(kind.apply(election)), happened -> {});
        }
    }

    /** Begins a move, or else redirects or cancels the one that {@code life} knows of. */
    void reassign(Life life, int partition) {
        Mirror mirror = life.images.latest();
        StoredTopic topic = mirror.topic(Cluster.TOPIC);
        TopicNode node = topic.assignment();
        if (node == null) {
            return;
        }
        Assignment now = node.assignment(partition);
        Reached kind = !now.isMoving()
                ? Reached.MOVE_BEGUN
                : time.chance(0.5) ? Reached.MOVE_REDIRECTED : Reached.MOVE_CANCELLED;
        Reassignment moves = new Reassignment(topic, node, mirror.members(), rules(mirror));
        moves.moveTo(partition, kind == Reached.MOVE_CANCELLED ? now.origin() : cluster.anyReplicas());
        life.link.commit(moves.writes(), happened -> time.count(happened ? kind : Reached.WRITE_REJECTED));
    }

    private Supplier<TopicRules> rules(Mirror mirror) {
        return TopicRules.lazily(mirror, Cluster.TOPIC, cluster.config);
    }

    private void withLeaders(int index, BiConsumer<Life, Leading> action) {
        for (Life life : cluster.running()) {
            Partition partition = life.partitions.find(TOPIC, index);
            Leading leading = partition == null ? null : partition.leading();
            if (leading != null) {
                action.accept(life, leading);
            }
        }
    }
}
