package io.klamm.benchmarks.servers;

import com.google.common.io.Resources;
import io.klamm.benchmarks.host.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A release of Apache Kafka from Maven. That has no scripts, so the JVM gets the flags that they would give it. */
public record KafkaJars(String version, Path libs) implements Distribution {
    public static final Pattern VERSION = Pattern.compile("[34]\\.\\d+\\.\\d+");

    private static final int DOWNLOAD_SECONDS = 600;
    private static final List<String> JVM_FLAGS = List.of(
            "-XX:+UseG1GC",
            "-XX:MaxGCPauseMillis=20",
            "-XX:InitiatingHeapOccupancyPercent=35",
            "-XX:+ExplicitGCInvokesConcurrent",
            "-XX:MaxInlineLevel=15",
            "-Djava.awt.headless=true");

    /** Fetches it into {@code cache}, unless it is there. */
    public static KafkaJars fetch(String version, Path cache, Sandbox sandbox) throws IOException {
        Path home = cache.toAbsolutePath().resolve("kafka-" + version);
        Path complete = home.resolve("complete");
        if (!Files.exists(complete)) {
            System.err.println("Fetching Kafka " + version + " into " + home);
            Path pom = Files.createDirectories(home).resolve("pom.xml");
            Files.write(pom, Resources.toByteArray(Resources.getResource(KafkaJars.class, "kafka.xml")));
            List<String> maven = List.of("mvn", "-B", "-q", "-f", pom.toString(), "-Dkafka.version=" + version);
            sandbox.start("Maven", maven).finish(DOWNLOAD_SECONDS);
            Files.writeString(complete, "");
        }
        return new KafkaJars(version, home.resolve("libs"));
    }

    @Override
    public String name() {
        return "Kafka " + version;
    }

    @Override
    public boolean isKraft() {
        return !version.startsWith("3.");
    }

    @Override
    public List<String> launcher(Tool tool) {
        List<String> command = new ArrayList<>(List.of(Sandbox.jdkTool("java")));
        command.addAll(tool == Tool.BROKER ? List.of("-Xmx1G", "-Xms1G") : List.of("-Xmx512M"));
        command.addAll(JVM_FLAGS);
        command.addAll(List.of("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn", "-cp", libs + "/*", tool.mainClass));
        return command;
    }
}
