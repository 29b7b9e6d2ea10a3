package io.klamm.integration.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.Command;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A start that cannot succeed says why in one sentence, with no stack trace. */
class RefusedStartIT {
    @TempDir
    private Path folder;

    @Test
    void javaThatItsReleaseFileShowsToBeOld() throws Exception {
        Files.writeString(folder.resolve("release"), "IMPLEMENTOR=\"x\"\nJAVA_VERSION=\"11.0.24\"\n");

        assertRefused(start().env("JAVA_HOME", javaHome("exit 9")), "Java 17 or later", "Java 11.0.24");
    }

    @Test
    void javaThatSaysItIsOld() throws Exception {
        Path java8 = javaHome("echo 'openjdk version \"1.8.0_412\"' >&2");

        assertRefused(start().env("JAVA_HOME", java8), "Java 17 or later", "Java 1.8.0_412");
    }

    @Test
    void javaHomeWithoutJava() throws Exception {
        assertRefused(start().env("JAVA_HOME", folder), "JAVA_HOME", folder.toString());
    }

    @Test
    void takenListenerPort() throws Exception {
        try (ServerSocket taken = takePort()) {
            String address = "127.0.0.1:" + taken.getLocalPort();

            assertRefused(start("listeners=PLAINTEXT://" + address), String.valueOf(taken.getLocalPort()));
        }
    }

    @Test
    void takenZooKeeperPort() throws Exception {
        try (ServerSocket taken = takePort()) {
            String port = String.valueOf(taken.getLocalPort());

            assertRefused(start("klamm.zookeeper.port=" + port), port, "klamm.zookeeper.port");
        }
    }

    @Test
    void takenJmxPort() throws Exception {
        try (ServerSocket taken = takePort()) {
            String port = String.valueOf(taken.getLocalPort());

            assertRefused(start().env("JMX_PORT", port), port, "JMX_PORT");
        }
    }

    @Test
    void unreachableZooKeeper() throws Exception {
        String address = "127.0.0.1:" + FreePort.take();

        assertRefused(
                start("zookeeper.connect=" + address, "zookeeper.connection.timeout.ms=300"), "ZooKeeper", address);
    }

    @Test
    void logDirThatCannotBeWritten() throws Exception {
        Path file = Files.createFile(folder.resolve("a-file"));

        assertRefused(start().env("LOG_DIR", file), "LOG_DIR", file.toString());
    }

    @Test
    void missingFile() throws Exception {
        Path file = folder.resolve("absent.conf");

        assertRefused(Distribution.shared().script("klamm", "start", file), file.toString());
    }

    @Test
    void everyBadValueIsReportedBeforeAnyDataIsTouched() throws Exception {
        Path file = Files.write(
                folder.resolve("bad.properties"),
                List.of("num.partitions=0", "log.dirs=" + folder.resolve("data"), "num.io.threads=many"));

        Command.Result result =
                Distribution.shared().script("kafka-server-start.sh", file).run();

        assertThat(result.exitCode()).isOne();
        assertThat(result.err().lines())
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).contains("bad.properties:1", "num.partitions"),
                        line -> assertThat(line).contains("bad.properties:3", "num.io.threads"));
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void sigtermEndsABootThatWaitsForZooKeeper() throws Exception {
        try (ServerSocket silent = takePort();
                RunningCommand broker = start(
                                "zookeeper.connect=127.0.0.1:" + silent.getLocalPort(),
                                "zookeeper.connection.timeout.ms=3600000")
                        .start()) {
            silent.setSoTimeout((int) Await.DEADLINE.toMillis());
            silent.accept().close();

            assertThat(broker.terminate().out()).contains("INFO Stopped").doesNotContain("\tat ");
        }
    }

    private Command start(String... settings) throws IOException {
        Path file = Files.write(
                folder.resolve("server.properties"),
                List.of("listeners=PLAINTEXT://127.0.0.1:0", "log.dirs=" + folder.resolve("data")));
        Command command = Distribution.shared().script("klamm", "start", file);
        for (String setting : settings) {
            command.and("--override", setting);
        }
        return command;
    }

    private Path javaHome(String script) throws IOException {
        Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\n" + script + "\n");
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
        return folder;
    }

    private static ServerSocket takePort() throws IOException {
        return new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    }

    private static void assertRefused(Command command, String... named) throws IOException {
        Command.Result result = command.run();

        assertThat(result.exitCode()).isOne();
        assertThat(result.err()).hasLineCount(1).contains(named);
        assertThat(result.out()).doesNotContain("\tat ", "WARN", "ERROR");
    }
}
