package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.ExternalZooKeeper;
import io.klamm.integration.fixture.Links;
import io.klamm.integration.fixture.ProcessCluster;
import io.klamm.integration.fixture.Requests;
import io.klamm.integration.fixture.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.KafkaStorageException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.Errors;

/** The steps of each fault. Each waits for proof that it has struck, and ends with a whole cluster that takes writes. */
final class Strikes {
    private static final Duration MARGIN = Duration.ofSeconds(1);
    private static final String BALLAST = ".klamm-reserve";

    private final Site site;
    private final ProcessCluster cluster;
    private final Flow pilot;

    /** {@code pilot} tells when writes go on. */
    Strikes(Site site, Flow pilot) {
        this.site = site;
        this.pilot = pilot;
        cluster = site.cluster();
    }

    int controller() {
        AtomicInteger found = new AtomicInteger();
        Await.until("a controller", () -> {
            found.set(cluster.controller());
            return cluster.running().contains(found.get());
        });
        return found.get();
    }

    void killTheControllerAndALeader() throws IOException {
        kill(controller());
        if (cluster.ids().size() > 1) {
            kill(othersThan(controller()).get(0));
        }
    }

    void kill(int victim) throws IOException {
        cluster.kill(List.of(victim));
        awaitWritesWithout(victim);
        heal();
    }

    /** The one that is left must refuse writes, in a way that lets clients try again. */
    void killAllBut(int survivor) throws Exception {
        cluster.createTopic(
                "probe",
                Map.of(),
                Stream.concat(Stream.of(survivor), othersThan(survivor).stream())
                        .toArray(Integer[]::new));
        cluster.kill(othersThan(survivor));
        ProduceRequestData write =
                Requests.produce("probe", Requests.batchOf("v")).setTimeoutMs(1_000);
        short error = Requests.answerIn(
                        cluster.ask(survivor, write, Requests.PRODUCE_VERSION, ProduceResponseData.class))
                .errorCode();
        assertThat(Errors.forCode(error).exception()).isInstanceOf(RetriableException.class);
        heal();
        cluster.admin(admin -> admin.deleteTopics(List.of("probe")).all());
    }

    void killAll() throws IOException {
        cluster.kill(cluster.ids());
        heal();
    }

    /** The replica that is added is down when the controller dies, so the move cannot have ended. */
    void killTheControllerInAReassignment() throws Exception {
        TopicPartition moving = ledBy(1);
        int controller = controller();
        int staying = othersThan(controller).get(0);
        int joining = othersThan(controller).get(1);
        cluster.reassign(moving, controller, staying);
        cluster.awaitReplicas(moving, controller, staying);
        cluster.kill(List.of(joining));
        try (Tree tree = new Tree(cluster.zooKeeperConnect())) {
            // Unlike the API, the old tools' request may name a broker that is down.
            tree.create(
                    "/admin/reassign_partitions",
                    "{'version':1,'partitions':[{'topic':'%s','partition':0,'replicas':[%d,%d]}]}"
                            .formatted(moving.topic(), joining, staying));
        }
        cluster.awaitState(moving, state -> assertThat(state.replicaNodes()).hasSize(3));
        cluster.kill(List.of(controller()));
        cluster.heal();
        cluster.awaitReplicas(moving, joining, staying);
        pilot.awaitWrites();
        cluster.reassign(moving, 1, 2, 3);
        cluster.awaitReplicas(moving, 1, 2, 3);
        heal();
    }

    /** SIGSTOP beyond its session. Of three brokers, it wakes as a leader that has been replaced. */
    void pause(int victim) throws IOException {
        cluster.pause(victim);
        pilot.outlast(Site.SESSION.plus(MARGIN));
        awaitWritesWithout(victim);
        heal();
    }

    /** Writes must go on, also once the sessions have run out. An ensemble loses all the links between its voters. */
    void loseZooKeeper() throws Exception {
        Optional<ExternalZooKeeper> external = cluster.zooKeeper();
        if (external.isPresent()) {
            external.get().stop();
        }
        cluster.links().cut(Links.Link::isZooKeeper);
        pilot.outlast(Site.SESSION.plus(MARGIN));
        pilot.awaitWrites();
        if (external.isPresent()) {
            external.get().restart();
        }
        heal();
    }

    /** An external ZooKeeper has none. */
    void killTheEnsemblesLeader() throws IOException {
        if (cluster.zooKeeper().isEmpty()) {
            kill(cluster.ensembleLeader());
        }
    }

    /** Clients still reach it. So does an external ZooKeeper, and it then stays a leader that can commit nothing. */
    void cutOff(int victim) throws IOException {
        cluster.links().cut(link -> link.touches(victim));
        int other = othersThan(victim).get(0);
        awaitIsr(other, ledBy(other), isr -> !isr.contains(victim));
        if (cluster.zooKeeper().isEmpty()) {
            pilot.awaitWrites();
        }
        heal();
    }

    /** First it cannot fetch from the others, while they fetch from it. Then the reverse. */
    void cutEachWayInTurn(int victim) throws IOException {
        int other = othersThan(victim).get(0);
        cluster.links().cut(link -> !link.isZooKeeper() && link.from() == victim);
        awaitIsr(other, ledBy(other), isr -> !isr.contains(victim));
        pilot.awaitWrites();
        heal();
        cluster.links().cut(link -> !link.isZooKeeper() && link.to() == victim);
        awaitIsr(other, ledBy(victim), isr -> isr.size() < cluster.ids().size());
        heal();
    }

    /** The broker serves on from its other log dir, until it is restarted with the disk repaired. */
    void failDisk(int victim) throws Exception {
        site.disk(victim).fail();
        Await.untilAsserted(() -> assertThat(cluster.admin(admin -> admin.describeLogDirs(List.of(victim))
                                .descriptions()
                                .get(victim))
                        .values())
                .filteredOn(dir -> dir.error() instanceof KafkaStorageException)
                .hasSize(1));
        if (cluster.ids().size() > 1) {
            pilot.awaitWrites();
        } else {
            pilot.outlast(MARGIN);
        }
        cluster.stop(victim);
        site.disk(victim).repair();
        heal();
    }

    /** The broker must take writes again without a restart. */
    void fillDisk(int victim) throws IOException {
        Path ballast = site.disk(victim).logDir().resolve(BALLAST);
        Await.until("the ballast of broker " + victim, () -> Files.exists(ballast));
        site.disk(victim).fill();
        Await.until("broker " + victim + " to give up its ballast", () -> !Files.exists(ballast));
        pilot.outlast(Site.REPLICA_LAG.plus(MARGIN));
        site.disk(victim).free();
        heal();
    }

    void restartOneByOne() throws IOException {
        for (int id : cluster.ids()) {
            restart(id);
        }
    }

    /** SIGTERM. */
    void restart(int victim) throws IOException {
        cluster.stop(victim);
        awaitWritesWithout(victim);
        heal();
    }

    private void awaitWritesWithout(int victim) {
        if (cluster.ids().size() > 1) {
            cluster.awaitState(
                    ledBy(victim),
                    state -> assertThat(state.isrNodes()).containsExactlyInAnyOrderElementsOf(othersThan(victim)));
            pilot.awaitWrites();
        }
    }

    private void awaitIsr(int observer, TopicPartition partition, Predicate<List<Integer>> condition) {
        Await.untilAsserted(
                () -> assertThat(cluster.partitions(observer, partition.topic()).get(partition.partition()))
                        .matches(state -> condition.test(state.isrNodes())));
    }

    private void heal() throws IOException {
        cluster.links().mend();
        cluster.heal();
        site.awaitWhole();
        pilot.awaitWrites();
    }

    private TopicPartition ledBy(int id) {
        return new TopicPartition(pilot.cells().get(0).topic(), id - 1);
    }

    private List<Integer> othersThan(int id) {
        return cluster.ids().stream().filter(other -> other != id).toList();
    }
}
