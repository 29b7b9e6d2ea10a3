package io.klamm.integration.embedding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.broker.Broker;
import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Clients;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BrokerTest {
    @TempDir
    private Path data;

    @Test
    void itServesUntilItIsClosedAndLeavesNoThread() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();

        Broker broker = Broker.start(settings(0));
        try (broker;
                Admin admin = new Clients(broker.bootstrapServers()).admin()) {
            assertThat(admin.describeCluster().nodes().get()).map(Node::id).containsExactly(7);
            assertThat(broker.id()).isEqualTo(7);
            assertThat(broker.stopped()).isNotDone();
        }

        assertThat(broker.stopped()).isCompleted();
        Await.untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread) && !isOfTheJvm(thread))
                .isEmpty());
    }

    @Test
    void failedStartNamesItsCauseAndReleasesTheData() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> Broker.start(settings(taken.getLocalPort())))
                    .hasMessageContaining(String.valueOf(taken.getLocalPort()));
        }

        try (Broker broker = Broker.start(settings(0))) {
            assertThat(broker.bootstrapServers()).matches("127\\.0\\.0\\.1:[1-9]\\d+");
        }
    }

    @Test
    void badSettingIsRefusedBeforeAnyDataIsTouched() {
        assertThatThrownBy(() -> Broker.start(Map.of("log.dirs", data.toString(), "num.partitions", "0")))
                .hasMessageContaining("num.partitions");
        assertThat(data).isEmptyDirectory();
    }

    private Map<String, String> settings(int port) {
        return Map.of("broker.id", "7", "log.dirs", data.toString(), "listeners", "PLAINTEXT://127.0.0.1:" + port);
    }

    private static boolean isOfTheJvm(Thread thread) {
        return thread.getName().matches("ForkJoinPool\\.commonPool.*|CompletableFutureDelayScheduler|Cleaner-.*");
    }
}
