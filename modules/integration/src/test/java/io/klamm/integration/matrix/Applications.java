package io.klamm.integration.matrix;

import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.KafkaRelease;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.producer.RoundRobinPartitioner;
import org.apache.kafka.common.Uuid;

/**
 * Clients that copy records, exactly once. The test writes their input, and a group in its own JVM reads
 * their output.
 */
final class Applications {

    private Applications() {}

    /** An application for each codec copies {@code TOPIC-in} to {@code TOPIC}. */
    static Carrier streams(Job job) throws Exception {
        job.site.createTopics(job.topics().stream().map(topic -> topic + "-in").toList(), Map.of());
        job.start(KafkaRelease.with("4.4.0", "kafka-streams")
                .tool(Scripts.fileOf("CopyStreams.java").toString(), job.servers(), job.folder)
                .and((Object[]) job.codecsByTopic()));
        return new Carrier(OwnClients.feeder(job, job.servers(), topic -> topic + "-in"), OwnClients.group(job));
    }

    /** A connector for each codec reads a file that grows. */
    static Carrier connect(Job job) throws Exception {
        ConnectWorker worker = new ConnectWorker(job, release());
        Supplier<List<Numbered>> read = OwnClients.group(job);
        for (Cell cell : job.cells) {
            worker.add(
                    cell,
                    Map.of(
                            "connector.class", "org.apache.kafka.connect.file.FileStreamSourceConnector",
                            "file",
                                    Files.createFile(job.folder.resolve(cell.topic()))
                                            .toString(),
                            "topic", cell.topic(),
                            "producer.override.partitioner.class", RoundRobinPartitioner.class.getName()));
        }
        return new Carrier(
                record -> Files.writeString(
                        job.folder.resolve(record.topic()), record.value() + "\n", StandardOpenOption.APPEND),
                read);
    }

    /** A connector for each codec mirrors a topic of a real Kafka. The source's alias becomes the prefix of its name. */
    static Carrier mirrorMaker(Job job) throws Exception {
        UnaryOperator<String> sourceOf = topic -> topic.substring(Job.TOPIC_PREFIX.length() + 1);
        ConnectWorker worker = new ConnectWorker(job, release());
        Clients source = startKafka(job);
        for (Cell cell : job.cells) {
            source.createTopic(sourceOf.apply(cell.topic()), Tally.PARTITIONS, Map.of());
        }
        Supplier<List<Numbered>> read = OwnClients.group(job);
        for (Cell cell : job.cells) {
            worker.add(
                    cell,
                    Map.of(
                            "connector.class", "org.apache.kafka.connect.mirror.MirrorSourceConnector",
                            "source.cluster.alias", Job.TOPIC_PREFIX,
                            "source.cluster.bootstrap.servers", source.bootstrapServers(),
                            "target.cluster.alias", "klamm",
                            "target.cluster.bootstrap.servers", job.servers(),
                            "topics", sourceOf.apply(cell.topic()),
                            "offset-syncs.topic.replication.factor", "1",
                            "sync.topic.acls.enabled", "false",
                            "key.converter", "org.apache.kafka.connect.converters.ByteArrayConverter",
                            "value.converter", "org.apache.kafka.connect.converters.ByteArrayConverter"));
        }
        return new Carrier(OwnClients.feeder(job, source.bootstrapServers(), sourceOf), read);
    }

    private static Clients startKafka(Job job) throws Exception {
        String address = "127.0.0.1:" + FreePort.take();
        String controller = "127.0.0.1:" + FreePort.take();
        Path file = Files.write(
                job.folder.resolve("kafka.properties"),
                List.of(
                        "process.roles=broker,controller",
                        "node.id=1",
                        "controller.quorum.voters=1@" + controller,
                        "controller.listener.names=CONTROLLER",
                        "listeners=PLAINTEXT://" + address + ",CONTROLLER://" + controller,
                        "log.dirs=" + job.folder.resolve("kafka"),
                        "log.cleaner.dedupe.buffer.size=2000000",
                        "offsets.topic.replication.factor=1"));
        release()
                .tool("kafka.tools.StorageTool", "format", "--cluster-id=" + Uuid.randomUuid(), "--config", file)
                .output();
        job.start(release().tool("kafka.Kafka", file));
        return new Clients(address);
    }

    /** Maven Central lacks these connectors for 4.4.0. */
    private static KafkaRelease release() throws Exception {
        return KafkaRelease.with("3.9.2", "connect-file", "connect-mirror");
    }
}
