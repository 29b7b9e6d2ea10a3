package io.klamm.integration.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.RunningCommand;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A new user's first start: no file, through a symlink, from a path with blanks, in some other folder. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ShippedConfigIT {
    private static final int EXIT_ON_SIGTERM = 128 + 15;

    private static final int PORT = FreePort.take();
    private static final int ZOOKEEPER_PORT = FreePort.take();
    private static final int HTTP_PORT = FreePort.take();
    private static Path data;
    private static Path workingFolder;
    private static RunningCommand broker;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        Distribution distribution = Distribution.unpackInto(folder.resolve("my programs"));
        Path link = Files.createSymbolicLink(
                folder.resolve("klamm"),
                folder.toRealPath().relativize(distribution.home().resolve("bin/klamm")));
        Path userHome = Files.createDirectory(folder.resolve("home"));
        data = userHome.resolve(".klamm/data");
        workingFolder = Files.createDirectory(folder.resolve("elsewhere"));
        broker = Command.of(link, "start")
                .and("--override", "listeners=PLAINTEXT://127.0.0.1:" + PORT)
                .and("--override", "klamm.zookeeper.port=" + ZOOKEEPER_PORT)
                .and("--override", "klamm.http.listener=127.0.0.1:" + HTTP_PORT)
                .env("HOME", userHome)
                .env("KAFKA_OPTS", Distribution.QUICK_JVM + " -Duser.home=" + userHome)
                .in(workingFolder)
                .start();
        broker.awaitOutput(BrokerProcess.READY);
    }

    @AfterAll
    static void stop() throws Exception {
        broker.close();
    }

    @Test
    @Order(1)
    void bootEndsBySayingWhereToConnectAndWhereTheDataIs() {
        broker.awaitOutput(data + "\n");

        assertThat(broker.out()).contains("is ready: broker 0 of cluster ").endsWith("""
                        , in process %d
                          Connect to  127.0.0.1:%d (PLAINTEXT)
                          HTTP        http://127.0.0.1:%d
                          Console     http://127.0.0.1:%d/console/
                          ZooKeeper   127.0.0.1:%d (embedded)
                          Data        %s
                        """.formatted(
                        broker.process().pid(), PORT, HTTP_PORT, HTTP_PORT, ZOOKEEPER_PORT, data));
        assertThat(data.resolve("meta.properties")).exists();
    }

    @Test
    @Order(2)
    @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
    void itRunsOnTheModulePathWithEpoll() throws Exception {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");

        // A frame names its module only if the class came from the module path.
        assertThat(Command.of(
                                jcmd,
                                "-J" + Distribution.QUICK_JVM,
                                broker.process().pid(),
                                "Thread.print")
                        .output())
                .containsPattern("StartCommand\\.\\w+\\(io\\.klamm\\.cli")
                .containsPattern("\"klamm-acceptor(.+\n)+\tat io\\.netty\\.channel\\.epoll\\.");
    }

    @Test
    @Order(3)
    void groupReadsWhatEachCodecWrote() throws Exception {
        Clients clients = new Clients("127.0.0.1:" + PORT);
        List<String> codecs = List.of("none", "gzip", "snappy", "lz4", "zstd");
        for (String codec : codecs) {
            try (Producer<String, String> producer = clients.producer(Map.of("compression.type", codec))) {
                producer.send(new ProducerRecord<>("first", codec)).get();
            }
        }

        try (Consumer<String, String> consumer = clients.consumer(Map.of("group.id", "readers"))) {
            consumer.subscribe(List.of("first"));
            assertThat(Clients.poll(consumer, codecs.size()))
                    .map(ConsumerRecord::value)
                    .isEqualTo(codecs);
        }
    }

    /** On the module path, where a package that is not opened to Jackson or a missing resource would show. */
    @Test
    @Order(4)
    void theDoctorFindsNothingAndTheConsoleIsServed() throws Exception {
        assertThat(Distribution.shared()
                        .script("klamm", "doctor", "--bootstrap-server", "127.0.0.1:" + PORT, "--json")
                        .output())
                .contains("\"findings\":[],\"unchecked\":[]");
        for (String path : List.of("", "main.js", "api/session", "api/pulse", "api/findings")) {
            URLConnection page = URI.create("http://127.0.0.1:" + HTTP_PORT + "/console/" + path)
                    .toURL()
                    .openConnection();
            page.setRequestProperty("Klamm-Console-Key", "none");
            try (InputStream body = page.getInputStream()) {
                assertThat(body).isNotEmpty();
            }
        }
    }

    @Test
    @Order(5)
    void sigtermStopsItCleanlyAndTheWholeRunLoggedNoWarning() {
        Command.Result result = broker.terminate();

        assertThat(result.exitCode()).isEqualTo(EXIT_ON_SIGTERM);
        assertThat(result.err()).isEmpty();
        assertThat(result.out()).contains("INFO Stopped").doesNotContain("WARN", "ERROR", "[warning]");
        assertThat(data.resolve(".kafka_cleanshutdown")).exists();
        assertThat(workingFolder).isEmptyDirectory();
    }
}
