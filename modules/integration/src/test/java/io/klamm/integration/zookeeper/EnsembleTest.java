package io.klamm.integration.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.LogCapture;
import io.klamm.integration.fixture.VoterPorts;
import io.klamm.testkit.TestBroker;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Node;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Brokers that run ZooKeeper among them, set up with the keys of KRaft's combined nodes. */
class EnsembleTest {
    private static final List<Integer> IDS = List.of(0, 7, 3000);

    private final Map<Integer, Integer> ports =
            IDS.stream().collect(Collectors.toMap(id -> id, id -> VoterPorts.take()));
    private final Queue<TestBroker> brokers = new ConcurrentLinkedQueue<>();
    private final Set<Thread> earlierThreads = Thread.getAllStackTraces().keySet();

    private String voters(List<Integer> ids) {
        return ids.stream().map(id -> id + "@127.0.0.1:" + ports.get(id)).collect(Collectors.joining(","));
    }

    private TestBroker start(int id, List<Integer> voterIds) {
        boolean voter = voterIds.contains(id);
        TestBroker broker = TestBroker.start(Map.of(
                "process.roles",
                voter ? "broker,controller" : "broker",
                "node.id",
                Integer.toString(id),
                "controller.quorum.voters",
                voters(voterIds),
                "listeners",
                "PLAINTEXT://127.0.0.1:0" + (voter ? ",CONTROLLER://127.0.0.1:" + ports.get(id) : ""),
                "controller.listener.names",
                "CONTROLLER",
                "inter.broker.listener.name",
                "PLAINTEXT",
                "listener.security.protocol.map",
                "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT",
                "offsets.topic.replication.factor",
                "3"));
        brokers.add(broker);
        return broker;
    }

    private List<TestBroker> startVoters() throws Exception {
        List<FutureTask<TestBroker>> boots =
                IDS.stream().map(id -> new FutureTask<>(() -> start(id, IDS))).toList();
        boots.forEach(boot -> new Thread(boot).start());
        List<TestBroker> voters = new ArrayList<>();
        for (FutureTask<TestBroker> boot : boots) {
            voters.add(boot.get());
        }
        return voters;
    }

    @AfterEach
    void noThreadOrPortOutlivesTheBrokers() {
        brokers.forEach(TestBroker::close);
        assertThat(ports.values()).allMatch(VoterPorts::areFree);
        Await.untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !earlierThreads.contains(thread))
                .map(Thread::getName)
                .noneMatch(name -> name.matches(
                                ".*(Quorum|Worker|Listener|Learner|Leader|Follower|NIO|Processor|SyncThread|Session|SendThread).*")
                        && !name.startsWith("ForkJoin")));
    }

    private static void assertSees(TestBroker broker, Collection<Integer> ids, Collection<String> topics) {
        try (Admin admin = new Clients(broker.bootstrapServers()).admin()) {
            Await.untilAsserted(() -> {
                assertThat(admin.describeCluster().nodes().get()).map(Node::id).hasSameElementsAs(ids);
                assertThat(admin.listTopics().names().get()).hasSameElementsAs(topics);
            });
        }
    }

    @Test
    void threeVotersAreAClusterThatOutlivesEachOfThem() throws Exception {
        List<TestBroker> voters = startVoters();
        Set<String> topics = new HashSet<>();
        assertSees(voters.get(0), IDS, topics);

        for (int i = 0; i < voters.size(); i++) {
            TestBroker absent = voters.get(i);
            TestBroker survivor = voters.get((i + 1) % voters.size());
            absent.stop();
            assertSees(survivor, IDS.stream().filter(id -> id != absent.id()).toList(), topics);
            new Clients(survivor.bootstrapServers()).createTopic("without-" + absent.id(), 1, Map.of());
            topics.add("without-" + absent.id());
            absent.restart();
            assertSees(absent, IDS, topics);
        }

        TestBroker wiped = voters.get(0);
        wiped.stop();
        assertThatThrownBy(() -> wiped.restart(Map.of("controller.quorum.voters", voters(List.of(0)))))
                .hasMessageContaining("belongs to the voters 0,7,3000")
                .hasMessageContaining("now asks for a single node");
        MoreFiles.deleteRecursively(wiped.logDir().resolve(".zookeeper"), RecursiveDeleteOption.ALLOW_INSECURE);
        wiped.restart(Map.of("controller.quorum.voters", voters(IDS)));
        assertSees(wiped, IDS, topics);

        TestBroker other = start(4, IDS);
        assertSees(other, List.of(0, 4, 7, 3000), topics);
        assertThat(other.logDir().resolve(".zookeeper")).doesNotExist();
    }

    @Test
    void aVoterSaysWhomItWaitsForAndCanBeStoppedMeanwhile() {
        FutureTask<TestBroker> boot = new FutureTask<>(() -> start(7, IDS));
        Thread booting = new Thread(boot);
        try (LogCapture log = LogCapture.of("io.klamm")) {
            booting.start();
            Await.untilAsserted(() -> assertThat(log.warnings())
                    .contains("Voter 7 waits for a quorum, which takes 2 of the 3 voters; it has not reached "
                            + voters(List.of(0, 3000)).replace(",", ", ")));
        } finally {
            booting.interrupt();
        }
        assertThatThrownBy(boot::get).hasRootCauseInstanceOf(InterruptedException.class);
    }

    @ParameterizedTest
    @CsvSource({"client, 0", "quorum, 1", "election, 2"})
    void aTakenPortStopsTheBoot(String role, int steps) throws Exception {
        try (ServerSocket taken =
                new ServerSocket(ports.get(7) + steps * VoterPorts.STEP, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> start(7, IDS))
                    .hasMessageContaining("127.0.0.1:" + taken.getLocalPort() + ", the " + role + " port of voter 7");
        }
    }

    @Test
    void othersJoinASingleVoterWhoseDataNoEnsembleMayTake() throws Exception {
        TestBroker voter = start(7, List.of(7));
        try (Admin admin = new Clients(voter.bootstrapServers()).admin()) {
            admin.listConsumerGroupOffsets("g").all().get();
            assertThat(admin.describeTopics(List.of("__consumer_offsets"))
                            .allTopicNames()
                            .get()
                            .get("__consumer_offsets")
                            .partitions())
                    .allMatch(partition -> partition.replicas().size() == 1);
        }
        TestBroker other = start(4, List.of(7));
        assertSees(other, List.of(4, 7), List.of());
        other.stop();

        assertThatThrownBy(() -> voter.restart(Map.of("controller.quorum.voters", voters(IDS))))
                .hasMessageContaining("belongs to a single node");
    }

    @Test
    void aSingleVoterThatCannotHaveItsAddressRunsAlone() throws Exception {
        try (ServerSocket taken = new ServerSocket(ports.get(7), 1, InetAddress.getLoopbackAddress());
                LogCapture log = LogCapture.of("io.klamm")) {
            assertThat(start(7, List.of(7)).zooKeeperConnect()).isNotEqualTo("127.0.0.1:" + taken.getLocalPort());
            assertThat(log.warnings()).anyMatch(warning -> warning.startsWith("No other broker can join"));
        }
    }
}
