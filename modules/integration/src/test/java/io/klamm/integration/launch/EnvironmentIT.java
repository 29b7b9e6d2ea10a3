package io.klamm.integration.launch;

import static java.lang.management.ManagementFactory.RUNTIME_MXBEAN_NAME;
import static java.lang.management.ManagementFactory.newPlatformMXBeanProxy;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.BrokerProcess;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.Distribution;
import io.klamm.integration.fixture.FreePort;
import java.lang.management.RuntimeMXBean;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.apache.kafka.clients.producer.Producer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The variables that operators set for Kafka's scripts. */
class EnvironmentIT {
    private static final int JMX_PORT = FreePort.take();

    private static Path logDir;
    private static Path extraJar;
    private static BrokerProcess broker;
    private static JMXConnector jmx;
    private static RuntimeMXBean jvm;

    @BeforeAll
    @SuppressWarnings("BanJNDI") // The registry is that of the broker which this test starts.
    static void start(@TempDir Path folder) throws Exception {
        logDir = folder.resolve("my logs (new)");
        extraJar = Files.createDirectory(folder.resolve("my jars")).resolve("extra.jar");
        Files.createFile(extraJar);
        broker = BrokerProcess.start(
                Map.of(),
                Map.of(
                        "KAFKA_HEAP_OPTS",
                        "-Xms64m -Xmx200m",
                        "KAFKA_JVM_PERFORMANCE_OPTS",
                        "-XX:+UseParallelGC " + Distribution.QUICK_JVM,
                        "KAFKA_OPTS",
                        "-Dfirst=1 -Dsecond=*",
                        "JMX_PORT",
                        String.valueOf(JMX_PORT),
                        "CLASSPATH",
                        extraJar.resolveSibling("*").toString(),
                        "LOG_DIR",
                        logDir.toString(),
                        "KAFKA_NUM_PARTITIONS",
                        "5"));
        jmx = JMXConnectorFactory.connect(
                new JMXServiceURL("service:jmx:rmi:///jndi/rmi://127.0.0.1:" + JMX_PORT + "/jmxrmi"));
        jvm = newPlatformMXBeanProxy(jmx.getMBeanServerConnection(), RUNTIME_MXBEAN_NAME, RuntimeMXBean.class);
    }

    @AfterAll
    static void stop() throws Exception {
        try {
            jmx.close();
        } finally {
            broker.close();
        }
    }

    @Test
    void optionsReplaceTheDefaults() {
        assertThat(jvm.getInputArguments())
                .contains("-Xms64m", "-Xmx200m", "-XX:+UseParallelGC", "-Dfirst=1", "-Dsecond=*")
                .doesNotContain("-Xmx1g", "-XX:+UseSerialGC", "-XX:+UseG1GC");
    }

    @Test
    void scriptBecomesTheJavaOfJavaHome() {
        assertThat(jvm.getPid()).isEqualTo(broker.running().process().pid());
        assertThat(jvm.getSystemProperties()).containsEntry("java.home", System.getProperty("java.home"));
    }

    @Test
    void classPathTakesWildcards() {
        assertThat(jvm.getClassPath()).contains(extraJar.toString());
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void jmxHoldsItsPortOnLoopbackAlone() throws Exception {
        // This would fail if the port were held on every interface.
        try (ServerSocket beside = new ServerSocket(JMX_PORT, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 2}))) {
            assertThat(beside.isBound()).isTrue();
        }
    }

    @Test
    void logGoesToLogDirAsWellAsToStandardOutput() {
        Path file = logDir.resolve("server.log");

        assertThat(broker.running().out()).contains(" INFO ", file.toString());
        assertThat(file).content().contains(" INFO ");
    }

    @Test
    void variableSetsAKeyButTheScriptsOwnVariablesAreNoKeys() {
        try (Producer<String, String> producer = new Clients(broker.bootstrapServers()).producer(Map.of())) {
            assertThat(producer.partitionsFor("five")).hasSize(5);
        }
        assertThat(broker.running().out()).doesNotContain("WARN");
    }
}
