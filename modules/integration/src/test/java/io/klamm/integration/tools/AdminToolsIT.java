package io.klamm.integration.tools;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.config.ThrottleNames;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.SideBySide;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Our commands from the tarball beside Kafka's, on one cluster: 4.4.0's through a broker, and 2.3.1's through ZooKeeper.
 * In a line that changes something, {@code #} stands for {@code ours} or {@code stock}, so that each has its own.
 */
@Tag("matrix")
class AdminToolsIT extends SharedCluster {
    private static final List<String> SIDES = List.of("ours", "stock");

    /** Advice, which no script reads, and which we word anew or have no need of. */
    private static final Pattern ADVICE = Pattern.compile("(?m)^(WARNING:|Warning:|Note:|Use --bootstrap-server).*\n");

    private String run(String side, Way way, String line) throws Exception {
        List<String> words = way.words(line.replace("#", side));
        SideBySide tool = new SideBySide(words.get(0), way == Way.BROKER ? "4.4.0" : "2.3.1");
        Object[] address = way.flags(cluster, words.get(0));
        Command command = side.equals("ours") ? tool.ours(address) : tool.stock(address);
        return ADVICE.matcher(
                        command.and(words.subList(1, words.size()).toArray()).output())
                .replaceAll("");
    }

    /** Both print the same, to the byte. */
    private String same(Way way, String line) throws Exception {
        return same(way, line, text -> text);
    }

    private String same(Way way, String line, UnaryOperator<String> view) throws Exception {
        String ours = view.apply(run("ours", way, line));
        String stock = view.apply(run("stock", way, line));
        assertThat(line.contains("#") ? ours.replace("ours", "stock") : ours)
                .as(line)
                .isEqualTo(stock);
        return ours;
    }

    /** For what Kafka prints in the order of a hash table. */
    private static String sortedLines(String text) {
        return text.lines().map(String::strip).sorted().collect(joining("\n"));
    }

    private void forBoth(Way way, String topic, Consumer<TopicPartition> check) {
        SIDES.forEach(side -> check.accept(new TopicPartition(topic + "-" + side + "-" + way, 0)));
    }

    @ParameterizedTest
    @EnumSource
    void topics(Way way) throws Exception {
        same(way, "kafka-topics --create --topic t-#-% --replica-assignment 1:3 --config min.insync.replicas=2");
        forBoth(way, "t", partition -> cluster.awaitState(partition, 1, 1, 3));
        same(way, "kafka-topics --alter --topic t-#-% --partitions 2");
        forBoth(
                way,
                "t",
                partition -> cluster.awaitState(
                        new TopicPartition(partition.topic(), 1),
                        state -> assertThat(state.isrNodes()).hasSize(2)));

        assertThat(same(way, "kafka-topics --list")).contains("t-ours-" + way, "t-stock-" + way);
        assertThat(same(way, "kafka-topics --describe --topic t-.*-%", AdminToolsIT::sortedLines))
                .hasLineCount(6);
        cluster.stop(3);
        forBoth(way, "t", partition -> cluster.awaitState(partition, 1, 1));
        assertThat(same(way, "kafka-topics --describe --topic t-ours-% --under-replicated-partitions"))
                .contains(way == Way.BROKER ? "Isr: 1\tElr: 3" : "Isr: 1\n");
        cluster.heal();

        same(way, "kafka-topics --delete --topic t-#-%");
        forBoth(
                way,
                "t",
                partition -> Await.untilAsserted(
                        () -> assertThat(cluster.folder(1, partition)).doesNotExist()));
    }

    @ParameterizedTest
    @EnumSource
    void configs(Way way) throws Exception {
        for (String side : SIDES) {
            cluster.createTopic("c-" + side + "-" + way, Map.of(), 1);
        }
        String topic = " --entity-type topics --entity-name c-#-%";
        String pair = " --entity-type users --entity-name CN=#,O=% --entity-type clients --entity-default";
        String user = " --entity-type users --entity-name #-%";

        same(way, "kafka-configs --alter --add-config cleanup.policy=[compact,delete]" + topic);
        same(way, "kafka-configs --alter --add-config producer_byte_rate=20000000" + pair);
        same(way, "kafka-configs --alter --add-config SCRAM-SHA-256=[iterations=5000,password=p]" + user);
        same(
                way,
                "kafka-configs --alter --add-config leader.replication.throttled.rate=5 --entity-type brokers --entity-name 2");

        assertThat(same(way, "kafka-configs --describe" + topic)).contains("cleanup.policy=compact,delete");
        assertThat(same(
                        way,
                        "kafka-configs --describe --entity-type users --entity-type clients",
                        AdminToolsIT::sortedLines))
                .contains("'CN=ours,O=" + way, "'CN=stock,O=" + way);
        assertThat(same(way, "kafka-configs --describe --entity-type users", AdminToolsIT::sortedLines))
                .containsPattern("'ours-" + way + ".*iterations=5000");
        assertThat(same(way, "kafka-configs --describe --entity-type brokers", AdminToolsIT::sortedLines))
                .contains("throttled.rate=5");

        same(way, "kafka-configs --alter --delete-config cleanup.policy" + topic);
        assertThat(output(Way.ZOOKEEPER, "kafka-configs --describe --entity-type topics"))
                .doesNotContain("cleanup.policy");
    }

    @ParameterizedTest
    @EnumSource
    void aclRoundTrip(Way way) throws Exception {
        String producer =
                " --allow-principal User:# --producer --consumer --topic a-# --group a-# --transactional-id a-#";
        String denial =
                " --deny-principal User:# --deny-host 127.0.0.9 --operation DescribeConfigs --topic p-# --resource-pattern-type prefixed";

        same(way, "kafka-acls --add" + producer, AdminToolsIT::sortedLines);
        same(way, "kafka-acls --add" + denial);
        same(way, "kafka-acls --add" + denial);

        assertThat(same(way, "kafka-acls --list", AdminToolsIT::sortedLines).split("User:", -1))
                .hasSize(2 * 8 + 1);
        same(way, "kafka-acls --list --principal User:# --topic p-#-more --resource-pattern-type match");

        // Each takes away what the other has made.
        for (String flags : List.of(producer, denial)) {
            assertThat(run("ours", way, "kafka-acls --remove --force" + flags.replace("#", "stock")))
                    .isEqualTo(run("stock", way, "kafka-acls --remove --force" + flags.replace("#", "ours")));
        }
        assertThat(output(Way.ZOOKEEPER, "kafka-acls --list")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void throttledReassignmentAndElection(Way way) throws Exception {
        Map<String, List<String>> seen = new HashMap<>();
        for (String side : SIDES) {
            seen.put(
                    side,
                    reassignAndElect(side, way).stream()
                            .map(text -> text.replace(side, "#"))
                            .toList());
        }

        assertThat(seen.get("ours")).containsExactlyElementsOf(seen.get("stock"));
    }

    /** What was printed, and the throttles in between. Only one plan can run at a time, so the sides take turns. */
    private List<String> reassignAndElect(String side, Way way) throws Exception {
        TopicPartition partition = cluster.createTopic("r-" + side + "-" + way, Map.of(), 1, 2);
        Path plan = json(
                way,
                "{'version':1,'partitions':[{'topic':'" + partition.topic() + "','partition':0,'replicas':[3,1]}]}");
        Path topics = json(way, "{'version':1,'topics':[{'topic':'" + partition.topic() + "'}]}");
        String reassign = "kafka-reassign-partitions --reassignment-json-file " + plan;
        List<String> seen = new ArrayList<>();
        seen.add(run(
                        side,
                        way,
                        "kafka-reassign-partitions --generate --broker-list 1,3 --topics-to-move-json-file " + topics)
                .replace("[3,1]", "[1,3]"));

        cluster.stallFollowersOf(1);
        seen.add(run(side, way, reassign + " --execute --throttle 1000000"));
        cluster.awaitState(partition, state -> assertThat(state.replicaNodes()).hasSize(3));
        seen.add(throttlesOf(partition).replace(ThrottleNames.ENDS_WITH_MOVE + "=true,", ""));
        seen.add(run(side, way, reassign + " --verify"));
        if (way == Way.BROKER) {
            seen.add(run(side, way, "kafka-reassign-partitions --list"));
            seen.add(run(side, way, "kafka-topics --describe --topic " + partition.topic())
                    .replaceFirst(".*\n", "")
                    .replaceFirst("Isr: [0-9,]+", ""));
            seen.add(run(side, way, reassign + " --cancel").replace("\n", ""));
            cluster.awaitState(
                    partition, state -> assertThat(state.replicaNodes()).containsExactlyInAnyOrder(1, 2));
            seen.add(run(side, way, reassign + " --execute --throttle 1000000"));
        }
        cluster.heal();
        cluster.awaitReplicas(partition, 3, 1);
        seen.add(run(side, way, reassign + " --verify"));
        assertThat(throttlesOf(partition)).doesNotContain("throttle");

        cluster.awaitState(partition, 1, 1, 3);
        seen.add(run(
                side,
                way,
                (way == Way.BROKER
                                ? "kafka-leader-election --election-type preferred"
                                : "kafka-preferred-replica-election")
                        + " --path-to-json-file " + plan));
        cluster.awaitState(partition, 3, 1, 3);
        return seen;
    }

    private String throttlesOf(TopicPartition partition) {
        return output(Way.ZOOKEEPER, "kafka-configs --describe --entity-type brokers")
                + output(Way.ZOOKEEPER, "kafka-configs --describe --topic " + partition.topic());
    }

    @Test
    void uncleanElection() throws Exception {
        for (String side : SIDES) {
            cluster.createTopic("u-" + side + "-" + Way.BROKER, Map.of(), 2, 3);
        }
        cluster.stop(3);
        forBoth(Way.BROKER, "u", partition -> cluster.awaitState(partition, 2, 2));
        cluster.stop(2);
        cluster.startAgain(3);
        forBoth(
                Way.BROKER,
                "u",
                partition -> cluster.awaitState(
                        partition, state -> assertThat(state.leaderId()).isEqualTo(-1)));
        String elect = "kafka-leader-election --election-type unclean --topic u-#-% --partition 0";

        assertThat(same(Way.BROKER, elect)).startsWith("Successfully completed leader election (UNCLEAN)");

        forBoth(Way.BROKER, "u", partition -> cluster.awaitState(partition, 3, 3));
        assertThat(same(Way.BROKER, elect)).startsWith("Valid replica already elected");
    }

    @Test
    void runClassStandsInForKafkasClass() throws Exception {
        cluster.createTopic("by-class", Map.of(), 2);
        Object[] arguments = {"--zookeeper", cluster.zooKeeperConnect(), "--describe", "--topic", "by-class"};

        assertThat(Distribution.shared()
                        .script("kafka-run-class.sh", "kafka.admin.TopicCommand")
                        .and(arguments)
                        .output())
                .startsWith("Topic:by-class")
                .isEqualTo(
                        new SideBySide("kafka-topics", "2.3.1").stock(arguments).output());
    }
}
