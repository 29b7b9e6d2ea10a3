package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupState;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Two processes of each client share a group, in every way that the client has. */
@Tag("matrix")
class ClientGroupsIT {
    private static final int PARTITIONS = 4;
    private static final String QUICK_HEARTBEAT = "heartbeat.interval.ms=200";
    private static final Pattern PARTITION = Pattern.compile("\\[\\d]");

    private static BrokerProcess broker;
    private static Admin admin;
    private static Producer<String, String> producer;

    private final List<RunningCommand> started = new ArrayList<>();
    private ClientProgram client;
    private String name;

    @BeforeAll
    static void start() throws Exception {
        broker = BrokerProcess.start(Map.of(
                "group.consumer.min.heartbeat.interval.ms", "200", "group.consumer.heartbeat.interval.ms", "200"));
        admin = broker.clients().admin();
        producer = broker.clients().producer(Map.of());
    }

    @AfterEach
    void killMembers() throws IOException {
        for (RunningCommand member : started) {
            member.close();
        }
    }

    @AfterAll
    static void stop() throws Exception {
        producer.close();
        admin.close();
        broker.close();
    }

    @ParameterizedTest
    @EnumSource
    void membersSplitATopicAndTheOneThatStaysTakesOverAtTheCommits(ClientProgram program) throws Exception {
        use(program, "eager");
        RunningCommand leaving = join(QUICK_HEARTBEAT);
        awaitMembers(1);
        RunningCommand staying = join(QUICK_HEARTBEAT);
        awaitMembers(2);

        client.command(broker.bootstrapServers(), "produce", name).output();
        Await.untilAsserted(() -> assertThat(List.of(read(leaving, "first"), read(staying, "first")))
                .allMatch(values -> values.size() == PARTITIONS / 2));
        List<String> kept = read(staying, "first");
        leaving.terminate();
        awaitMembers(1);
        write("second");

        awaitRead(staying, "second", PARTITIONS);
        assertThat(read(staying, "first")).isEqualTo(kept).doesNotContainAnyElementsOf(read(leaving, "first"));
    }

    @ParameterizedTest
    @EnumSource(names = {"JAVA_2_3_1", "JAVA_3_9_2", "JAVA_4_4_0", "KCAT", "CONFLUENT_KAFKA"})
    void aStaticLeaderRestartsWithoutARebalance(ClientProgram program) throws Exception {
        use(program, "static");
        restartAStaticMember(QUICK_HEARTBEAT, "session.timeout.ms=60000");
    }

    @ParameterizedTest
    @CsvSource({
        "JAVA_3_9_2, org.apache.kafka.clients.consumer.CooperativeStickyAssignor",
        "JAVA_4_4_0, org.apache.kafka.clients.consumer.CooperativeStickyAssignor",
        "KCAT, cooperative-sticky",
        "CONFLUENT_KAFKA, cooperative-sticky"
    })
    void aCooperativeMemberGivesUpOnlyWhatMoves(ClientProgram program, String assignor) throws Exception {
        use(program, "cooperative");
        handOverHalf(QUICK_HEARTBEAT, "partition.assignment.strategy=" + assignor);
    }

    @Test
    void aStaticMemberOfTheConsumerProtocolRestartsWithoutARebalance() throws Exception {
        use(ClientProgram.JAVA_4_4_0, "static-consumer");
        restartAStaticMember("group.protocol=consumer");
    }

    @ParameterizedTest
    @EnumSource(names = {"JAVA_3_9_2", "JAVA_4_4_0"})
    void aMemberOfTheConsumerProtocolGivesUpOnlyWhatMoves(ClientProgram program) throws Exception {
        use(program, "consumer");
        handOverHalf("group.protocol=consumer");
    }

    private void restartAStaticMember(String... settings) throws Exception {
        RunningCommand restarting = joinAs("restarting", settings);
        awaitMembers(1);
        RunningCommand staying = joinAs("staying", settings);
        awaitMembers(2);
        write("first");
        awaitRead(restarting, "first", PARTITIONS / 2);
        awaitRead(staying, "first", PARTITIONS / 2);
        long revokedBefore = revoked(staying);

        restarting.terminate();
        RunningCommand restarted = joinAs("restarting", settings);
        write("second");

        awaitRead(restarted, "second", PARTITIONS / 2);
        awaitRead(staying, "second", PARTITIONS / 2);
        assertThat(read(restarted, "first")).isEmpty();
        assertThat(awaitMembers(2).members())
                .extracting(member -> member.groupInstanceId().orElseThrow())
                .containsExactlyInAnyOrder("restarting", "staying");
        assertThat(revoked(staying)).isEqualTo(revokedBefore);
    }

    private RunningCommand joinAs(String instanceId, String... settings) throws Exception {
        return join(ObjectArrays.concat(settings, "group.instance.id=" + instanceId));
    }

    private void handOverHalf(String... settings) throws Exception {
        RunningCommand first = join(settings);
        write("first");
        awaitRead(first, "first", PARTITIONS);
        RunningCommand second = join(settings);
        awaitMembers(2);
        write("second");

        awaitRead(first, "second", PARTITIONS / 2);
        awaitRead(second, "second", PARTITIONS / 2);
        assertThat(revoked(first)).isEqualTo(PARTITIONS / 2);
    }

    private void use(ClientProgram program, String kind) throws Exception {
        client = program;
        name = kind + "-" + program;
        admin.createTopics(List.of(new NewTopic(name, PARTITIONS, (short) 1)))
                .all()
                .get();
    }

    private RunningCommand join(String... settings) throws Exception {
        RunningCommand member = client.command(broker.bootstrapServers(), "consume", name, settings)
                .start();
        started.add(member);
        return member;
    }

    /** Waits until the group is stable, and that many members have equal shares. */
    private ConsumerGroupDescription awaitMembers(int count) throws Exception {
        Await.untilAsserted(() -> {
            ConsumerGroupDescription group = describe();
            assertThat(group.groupState()).isEqualTo(GroupState.STABLE);
            assertThat(group.members())
                    .hasSize(count)
                    .allMatch(member -> member.assignment().topicPartitions().size() == PARTITIONS / count);
        });
        return describe();
    }

    private ConsumerGroupDescription describe() throws Exception {
        return admin.describeConsumerGroups(List.of(name)).all().get().get(name);
    }

    private void write(String round) throws Exception {
        for (int partition = 0; partition < PARTITIONS; partition++) {
            producer.send(new ProducerRecord<>(name, partition, null, round + "-" + partition))
                    .get();
        }
    }

    private static void awaitRead(RunningCommand member, String round, int count) {
        Await.untilAsserted(() -> assertThat(read(member, round)).hasSize(count).doesNotHaveDuplicates());
    }

    private static List<String> read(RunningCommand member, String round) {
        return member.out().lines().filter(line -> line.startsWith(round + "-")).toList();
    }

    /** How many partitions it has given up. kcat tells of them on standard error. */
    private static long revoked(RunningCommand member) {
        return (member.out() + member.err())
                .lines()
                .filter(line -> line.contains("revoke"))
                .flatMap(line -> PARTITION.matcher(line).results())
                .count();
    }
}
