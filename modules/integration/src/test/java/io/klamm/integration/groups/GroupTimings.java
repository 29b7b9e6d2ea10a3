package io.klamm.integration.groups;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.OffsetCommitRequestData;
import org.apache.kafka.common.message.OffsetCommitRequestData.OffsetCommitRequestPartition;
import org.apache.kafka.common.message.SyncGroupResponseData;
import org.apache.kafka.common.protocol.Errors;

/**
 * Prints the figures of docs/groups.md; it is not a test. A broker runs in this JVM, and each member has a connection of
 * its own. Give it {@code settle} or {@code load}.
 */
public final class GroupTimings {
    private static final int RUNS = 5;
    private static final int PARTITIONS = 1000;

    private GroupTimings() {}

    public static void main(String[] arguments) throws Exception {
        try (TestBroker broker =
                TestBroker.start(Map.of("offsets.topic.num.partitions", "1", "socket.listen.backlog.size", "2000"))) {
            new Clients(broker.bootstrapServers()).createTopic("t", PARTITIONS, Map.of());
            if (arguments[0].equals("settle")) {
                for (int members : List.of(1000, 100, 1000)) {
                    report("classic, " + members + " members", () -> settleClassic(broker.port(), members));
                    report("consumer, " + members + " members", () -> settleConsumers(broker.port(), members));
                }
            } else {
                int stored = 0;
                for (int offsets : List.of(100_000, 1_000_000)) {
                    commit(broker.port(), stored / PARTITIONS, offsets / PARTITIONS);
                    stored = offsets;
                    for (int run = 0; run < RUNS; run++) {
                        // The broker logs how long each load takes.
                        broker.restart();
                        try (RawGroup last = new RawGroup(broker.port(), "g" + (offsets / PARTITIONS - 1))) {
                            assertThat(last.committed("t")).isEqualTo(1);
                        }
                    }
                }
            }
        }
    }

    private static void report(String what, Callable<Duration> run) throws Exception {
        List<Long> timesMs = new ArrayList<>();
        for (int i = 0; i < RUNS; i++) {
            timesMs.add(run.call().toMillis());
        }
        Collections.sort(timesMs);
        System.out.println(what + ": " + timesMs + " ms");
    }

    /** The first member holds the rebalance open until all have joined, as the initial delay would. */
    private static Duration settleClassic(int port, int count) throws IOException {
        try (RawGroup group = new RawGroup(port, Uuid.randomUuid().toString())) {
            RawMember leader = group.soleMember("t");
            List<RawMember> followers = new ArrayList<>();
            while (followers.size() < count - 1) {
                followers.add(group.member("t"));
            }
            long startNanos = System.nanoTime();
            for (RawMember follower : followers) {
                follower.sendJoin(9);
            }
            Await.until("all joins", () -> group.describe().members().size() == count);
            assertThat(leader.join(9)).isEqualTo(Errors.NONE);
            for (RawMember follower : followers) {
                follower.receiveJoin();
                follower.sendSync(5);
            }
            assertThat(leader.sync(5).errorCode()).isZero();
            for (RawMember follower : followers) {
                assertThat(follower.client()
                                .receive(SyncGroupResponseData.class)
                                .errorCode())
                        .isZero();
            }
            return Duration.ofNanos(System.nanoTime() - startNanos);
        }
    }

    /** The first member has all partitions to begin with. All then send heartbeats in rounds, without a pause. */
    private static Duration settleConsumers(int port, int count) throws IOException {
        try (RawGroup group = new RawGroup(port, Uuid.randomUuid().toString())) {
            List<RawConsumer> members =
                    new ArrayList<>(List.of(group.consumer("t").join()));
            while (members.size() < count) {
                members.add(group.consumer("t"));
            }
            long startNanos = System.nanoTime();
            round(members);
            System.out.println("joins of " + count + ": "
                    + Duration.ofNanos(System.nanoTime() - startNanos).toMillis() + " ms");
            while (!members.stream().allMatch(member -> member.told().size() == PARTITIONS / count)
                    || !group.describeConsumers(1).groupState().equals("Stable")) {
                round(members);
            }
            return Duration.ofNanos(System.nanoTime() - startNanos);
        }
    }

    private static void round(List<RawConsumer> members) throws IOException {
        for (RawConsumer member : members) {
            member.obey().send();
        }
        for (RawConsumer member : members) {
            assertThat(member.receive()).isEqualTo(Errors.NONE);
        }
    }

    private static void commit(int port, int fromGroup, int toGroup) throws IOException {
        try (RawGroup tool = new RawGroup(port, "g0")) {
            for (int group = fromGroup; group < toGroup; group++) {
                OffsetCommitRequestData request = RawGroup.commitRequest("g" + group, "t", 1);
                request.topics()
                        .get(0)
                        .setPartitions(IntStream.range(0, PARTITIONS)
                                .mapToObj(index -> new OffsetCommitRequestPartition()
                                        .setPartitionIndex(index)
                                        .setCommittedOffset(1))
                                .toList());
                assertThat(tool.commit(request, 8)).isEqualTo(Errors.NONE);
            }
        }
    }
}
