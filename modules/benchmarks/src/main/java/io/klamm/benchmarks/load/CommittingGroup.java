package io.klamm.benchmarks.load;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.util.concurrent.Futures;
import io.klamm.benchmarks.host.Moment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;

/** A group of Kafka's own consumers, each of which commits after every poll and waits for the answer. */
public final class CommittingGroup implements AutoCloseable {
    private static final int MEMBERS = 4;
    private static final int RECORDS_PER_POLL = 100;

    /** The commits of all members, and in what time. */
    public record Result(double seconds, long commits) {}

    private final List<Member> members = new ArrayList<>();
    private final long[] ends;

    /** The topic must have its records already, and partitions that divide evenly among the members. */
    public CommittingGroup(Client client, String bootstrap, String topic) throws IOException {
        ends = Leaders.of(client, topic).endOffsets(client);
        for (int i = 0; i < MEMBERS; i++) {
            members.add(new Member(bootstrap, topic));
        }
    }

    /** Returns once each member has its share of the partitions. Nothing has been read by then. */
    public void form() {
        Moment giveUp = Moment.in(Connection.PATIENCE_MS / 1e3);
        while (!members.stream().allMatch(member -> member.consumer.assignment().size() == ends.length / MEMBERS)) {
            checkState(!giveUp.hasPassed(), "The group never formed");
            members.forEach(member ->
                    checkState(member.consumer.poll(Duration.ofMillis(5)).isEmpty(), "A paused member got records"));
        }
    }

    /** Until the time is up or the topic is read. */
    public Result read(double seconds) {
        Moment started = Moment.now();
        Moment deadline = Moment.in(seconds);
        List<Future<Long>> running = members.stream()
                .map(member -> Background.start(() -> member.read(deadline)))
                .toList();
        long commits = running.stream().mapToLong(Futures::getUnchecked).sum();
        return new Result(started.secondsSince(), commits);
    }

    /** Checks that the broker holds the offsets up to which the members have read. */
    public void verify() {
        for (Member member : members) {
            member.consumer.committed(member.consumer.assignment()).forEach((partition, committed) -> {
                long stored = committed == null ? 0 : committed.offset();
                long read = member.next[partition.partition()];
                checkState(
                        stored == read,
                        "%s was read up to %s, but its committed offset is %s",
                        partition,
                        read,
                        stored);
            });
        }
    }

    @Override
    public void close() {
        members.forEach(member -> member.consumer.close());
    }

    private final class Member implements ConsumerRebalanceListener {
        final KafkaConsumer<ByteBuffer, ByteBuffer> consumer;
        final long[] next = new long[ends.length];

        Member(String bootstrap, String topic) {
            Map<String, Object> settings = Map.of(
                    "bootstrap.servers",
                    bootstrap,
                    "group.id",
                    topic,
                    "auto.offset.reset",
                    "earliest",
                    "enable.auto.commit",
                    false,
                    "allow.auto.create.topics",
                    false,
                    "max.poll.records",
                    RECORDS_PER_POLL,
                    // Members learn of a rebalance by their heartbeats, so the group forms sooner.
                    "heartbeat.interval.ms",
                    200);
            consumer = new KafkaConsumer<>(settings, new ByteBufferDeserializer(), new ByteBufferDeserializer());
            consumer.subscribe(List.of(topic), this);
        }

        long read(Moment deadline) {
            Set<TopicPartition> own = consumer.assignment();
            long left = own.stream()
                    .mapToLong(partition -> ends[partition.partition()])
                    .sum();
            long commits = 0;
            consumer.resume(own);
            while (left > 0 && !deadline.hasPassed()) {
                ConsumerRecords<ByteBuffer, ByteBuffer> records = consumer.poll(Duration.ofMillis(100));
                for (ConsumerRecord<ByteBuffer, ByteBuffer> record : records) {
                    checkState(
                            record.offset() == next[record.partition()], "A member's offsets have a gap or a repeat");
                    next[record.partition()]++;
                }
                if (!records.isEmpty()) {
                    consumer.commitSync();
                    commits++;
                    left -= records.count();
                }
            }
            checkState(
                    commits > 0 && own.equals(consumer.assignment()), "A member read nothing, or lost its partitions");
            return commits;
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            consumer.pause(partitions);
        }

        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
    }
}
