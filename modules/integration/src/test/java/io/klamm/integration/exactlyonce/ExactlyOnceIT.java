package io.klamm.integration.exactlyonce;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.ProcessCluster;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.internals.Topic;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two copying loops share a group on three brokers, while coordinators, leaders and the loops themselves are killed. */
@Tag("matrix")
class ExactlyOnceIT {
    /** Inputs that wait at any time, so that each kill meets transactions under way. */
    private static final int BACKLOG = 160;

    private static final int COMMITS_PER_STEP = 5;

    private ProcessCluster cluster;
    private Producer<String, String> feeder;
    private OutputReader follower;
    private List<Copier> copiers;
    private int inputs;

    @ParameterizedTest(name = "KIP-890 {0}, clients 4.4.0 and {1}, group protocol {2}")
    @CsvSource({"true, 4.4.0, consumer", "false, 3.9.2, classic"})
    void noTransactionIsLostDoubledOrSeenInPart(boolean v2, String secondClient, String groupProtocol)
            throws Exception {
        Map<String, String> settings = Map.of(
                "klamm.transactions.v2.enable",
                Boolean.toString(v2),
                "transaction.state.log.num.partitions",
                "3",
                "group.consumer.min.session.timeout.ms",
                "6000",
                "group.consumer.session.timeout.ms",
                "6000",
                "group.consumer.min.heartbeat.interval.ms",
                "500",
                "group.consumer.heartbeat.interval.ms",
                "500",
                "zookeeper.session.timeout.ms",
                "4000",
                "zookeeper.connection.timeout.ms",
                "60000",
                "log.segment.bytes",
                "5000");
        try (ProcessCluster started = ProcessCluster.start(ProcessCluster.Kind.EXTERNAL, settings, Map.of())) {
            cluster = started;
            Clients clients = cluster.clients();
            cluster.admin(admin -> admin.createTopics(
                            topics().map(name -> new NewTopic(name, CopyLoop.PARTITIONS, (short) 3))
                                    .toList())
                    .all());
            topics().forEach(cluster::awaitInSync);
            // One request at a time, since a partition that does not know a producer yet takes any sequence for its
            // first.
            try (Producer<String, String> producer =
                            clients.producer(Map.of("max.in.flight.requests.per.connection", 1));
                    OutputReader reader = new OutputReader(clients);
                    Copier first = new Copier("4.4.0", clients.bootstrapServers(), "first", groupProtocol);
                    Copier second = new Copier(secondClient, clients.bootstrapServers(), "second", groupProtocol)) {
                feeder = producer;
                follower = reader;
                copiers = List.of(first, second);

                goThroughFaults(first, second);

                check();
                assertThat(describe(first).producerEpoch() > first.commits())
                        .as("each transaction had an epoch of its own")
                        .isEqualTo(v2);
            }
        }
    }

    private void goThroughFaults(Copier first, Copier second) throws Exception {
        awaitCommits();
        killAndReturn(describe(first).coordinatorId());
        killAndReturn(cluster.admin(admin ->
                        admin.describeConsumerGroups(List.of(CopyLoop.GROUP)).all())
                .get(CopyLoop.GROUP)
                .coordinator()
                .id());

        int leader =
                cluster.state(new TopicPartition(CopyLoop.OUTPUTS.get(0), 0)).leaderId();
        feedUntil("a commit under way", first::isCommitting);
        first.killAndStartAgain();
        cluster.kill(List.of(leader));
        awaitCommits();
        heal();

        awaitCommits();
        cluster.kill(cluster.ids());
        second.killAndStartAgain();
        heal();
        awaitCommits();
    }

    private void killAndReturn(int broker) throws Exception {
        awaitCommits();
        cluster.kill(List.of(broker));
        awaitCommits();
        heal();
    }

    private void heal() throws IOException {
        cluster.heal();
        Stream.concat(topics(), Stream.of(Topic.GROUP_METADATA_TOPIC_NAME, Topic.TRANSACTION_STATE_TOPIC_NAME))
                .forEach(cluster::awaitInSync);
    }

    private void awaitCommits() {
        Map<Copier, Long> before = Maps.toMap(copiers, Copier::commits);
        feedUntil(
                "commits of both loops",
                () -> copiers.stream().allMatch(copier -> copier.commits() >= before.get(copier) + COMMITS_PER_STEP));
    }

    private void feedUntil(String what, BooleanSupplier condition) {
        Await.until(what, () -> {
            long copied = transactions().stream()
                    .filter(each -> each.outcome() == History.Outcome.COMMITTED)
                    .mapToLong(each -> each.inputs().size())
                    .sum();
            List<Future<RecordMetadata>> sent = new ArrayList<>();
            for (; inputs < copied + BACKLOG; inputs++) {
                sent.add(feeder.send(new ProducerRecord<>(
                        CopyLoop.INPUT, inputs % CopyLoop.PARTITIONS, null, Integer.toString(inputs))));
            }
            for (Future<RecordMetadata> write : sent) {
                write.get();
            }
            follower.poll();
            return condition.getAsBoolean();
        });
    }

    /** Both the reader that lived through the faults and one that comes after them must have seen a sound history. */
    private void check() throws Exception {
        try (Admin admin = cluster.clients().admin();
                OutputReader latecomer = new OutputReader(cluster.clients())) {
            Await.untilAsserted(
                    () -> assertThat(admin
                                    .listConsumerGroupOffsets(CopyLoop.GROUP)
                                    .partitionsToOffsetAndMetadata()
                                    .get()
                                    .values()
                                    .stream()
                                    .mapToLong(OffsetAndMetadata::offset)
                                    .sum())
                            .as("inputs whose offsets are committed")
                            .isEqualTo(inputs));
            for (OutputReader reader : List.of(follower, latecomer)) {
                Map<String, List<History.Copy>> copies = reader.readToTheEnd(admin);
                assertThat(ExactlyOnceChecker.check(new History(inputs, transactions(), copies)))
                        .isEmpty();
            }
            System.out.println(inputs + " inputs, in transactions "
                    + transactions().stream().collect(groupingBy(History.Transaction::outcome, counting())));
        }
    }

    private List<History.Transaction> transactions() {
        // A loop may be in the middle of a line.
        return copiers.stream()
                .map(Copier::journal)
                .flatMap(
                        journal -> History.transactionsIn(journal.substring(0, journal.lastIndexOf('\n') + 1)).stream())
                .toList();
    }

    private TransactionDescription describe(Copier copier) throws Exception {
        return cluster.admin(admin ->
                admin.describeTransactions(List.of(copier.transactionalId)).description(copier.transactionalId));
    }

    private static Stream<String> topics() {
        return Stream.concat(Stream.of(CopyLoop.INPUT), CopyLoop.OUTPUTS.stream());
    }
}
