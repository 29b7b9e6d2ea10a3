package io.klamm.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.ProcessCluster;
import io.klamm.integration.fixture.Requests;
import io.klamm.integration.fixture.Tree;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Three processes go through one fault after the other under traffic, and lose, double and reorder nothing. */
@Tag("matrix")
class FaultsIT {
    private static final TopicPartition WATCHED = new TopicPartition(Traffic.TOPICS.get(0), 0);

    private ProcessCluster cluster;
    private Traffic traffic;

    @ParameterizedTest
    @EnumSource
    void nothingAcknowledgedIsLostDoubledOrReordered(ProcessCluster.Kind kind) throws Exception {
        Map<String, String> settings = Map.of(
                "zookeeper.session.timeout.ms", "4000",
                "zookeeper.connection.timeout.ms", "60000",
                "log.segment.bytes", "200000");
        try (ProcessCluster started = ProcessCluster.start(kind, settings, Map.of());
                Traffic flowing = new Traffic(started)) {
            cluster = started;
            traffic = flowing;
            heal();

            killAndReturn(cluster.state(WATCHED).leaderId());
            killAndReturn(cluster.controller());
            pauseBeyondTheSession(cluster.controller());
            restartZooKeeper();
            restartOneByOne();
            reassignWhileTheControllerDies();
            killTwo();
            cluster.kill(cluster.ids());
            heal();

            traffic.finishAndCheck();
        }
    }

    private void killAndReturn(int id) throws IOException {
        cluster.kill(List.of(id));
        awaitWritesWithout(id);
        heal();
    }

    /** The broker wakes as a controller and a leader that have both been replaced. */
    private void pauseBeyondTheSession(int id) throws Exception {
        List<Integer> others = othersThan(id);
        cluster.reassign(WATCHED, id, others.get(0), others.get(1));
        cluster.admin(admin ->
                admin.electLeaders(ElectionType.PREFERRED, Set.of(WATCHED)).partitions());
        cluster.pause(id);
        awaitWritesWithout(id);
        heal();
    }

    private void restartZooKeeper() throws Exception {
        if (cluster.zooKeeper().isEmpty()) {
            killAndReturn(cluster.ensembleLeader());
            return;
        }
        cluster.zooKeeper().get().stop();
        traffic.awaitWrites();
        cluster.zooKeeper().get().restart();
        heal();
    }

    private void restartOneByOne() throws IOException {
        for (int id : cluster.ids()) {
            cluster.stop(id);
            awaitWritesWithout(id);
            heal();
        }
    }

    /** The replica that is added is down when the controller dies, so the move cannot have ended. */
    private void reassignWhileTheControllerDies() throws Exception {
        int controller = cluster.controller();
        int staying = othersThan(controller).get(0);
        int joining = othersThan(controller).get(1);
        cluster.reassign(WATCHED, controller, staying);
        cluster.awaitReplicas(WATCHED, controller, staying);
        cluster.kill(List.of(joining));
        try (Tree tree = new Tree(cluster.zooKeeperConnect())) {
            // Unlike the API, the old tools' request may name a broker that is down.
            tree.create(
                    "/admin/reassign_partitions",
                    "{'version':1,'partitions':[{'topic':'%s','partition':0,'replicas':[%d,%d]}]}"
                            .formatted(WATCHED.topic(), joining, staying));
        }
        cluster.awaitState(WATCHED, state -> assertThat(state.replicaNodes()).hasSize(3));

        cluster.kill(List.of(cluster.controller()));
        cluster.heal();

        cluster.awaitReplicas(WATCHED, joining, staying);
        traffic.awaitWrites();
        cluster.reassign(WATCHED, 1, 2, 3);
        cluster.awaitReplicas(WATCHED, 1, 2, 3);
        heal();
    }

    private void killTwo() throws Exception {
        TopicPartition probe = cluster.createTopic("probe", Map.of(), 1, 2, 3);
        cluster.kill(List.of(2, 3));

        short error = new Records(cluster, probe)
                .send(1, Requests.produce("probe", Requests.batchOf("v")).setTimeoutMs(1_000))
                .errorCode();

        assertThat(Errors.forCode(error).exception()).isInstanceOf(RetriableException.class);
        heal();
    }

    private void awaitWritesWithout(int id) {
        cluster.awaitState(
                WATCHED, state -> assertThat(state.isrNodes()).containsExactlyInAnyOrderElementsOf(othersThan(id)));
        traffic.awaitWrites();
    }

    private void heal() throws IOException {
        cluster.heal();
        Traffic.TOPICS.forEach(cluster::awaitInSync);
        cluster.awaitInSync(Topic.GROUP_METADATA_TOPIC_NAME);
        traffic.awaitWrites();
    }

    private List<Integer> othersThan(int id) {
        return cluster.ids().stream().filter(other -> other != id).toList();
    }
}
