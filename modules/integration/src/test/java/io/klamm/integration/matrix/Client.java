package io.klamm.integration.matrix;

import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;

/** The matrix's axis of who writes and reads. */
enum Client {
    JAVA_1_1_1,
    JAVA_2_3_1,
    JAVA_3_9_2,
    JAVA_4_4_0,
    /** Through confluent-kafka for Python. */
    LIBRDKAFKA,
    KAFKA_PYTHON,
    KAFKAJS,
    STREAMS,
    CONNECT,
    MIRRORMAKER,
    /** The console producer and consumer. */
    TOOLS_2_3_1,
    TOOLS_4_4_0;

    /** zstd came with Kafka 2.1, and KafkaJS leaves all but gzip to plug-ins of others. */
    Set<Codec> codecs() {
        return switch (this) {
            case JAVA_1_1_1 -> EnumSet.complementOf(EnumSet.of(Codec.ZSTD));
            case KAFKAJS -> EnumSet.of(Codec.NONE, Codec.GZIP);
            default -> EnumSet.allOf(Codec.class);
        };
    }

    /** kafka-python has no idempotent producer, and that of KafkaJS is experimental. */
    boolean isIdempotent() {
        return this != KAFKA_PYTHON && this != KAFKAJS;
    }

    /** Fails if the codec needs a package that the client's own does not bring. */
    void require(Codec codec) throws IOException {
        if (this == KAFKA_PYTHON) {
            switch (codec) {
                case SNAPPY -> Scripts.requirePython("snappy");
                case LZ4 -> Scripts.requirePython("lz4");
                case ZSTD -> Scripts.requirePython("zstandard");
                case NONE, GZIP -> {}
            }
        }
    }

    Carrier start(Job job) throws Exception {
        return switch (this) {
            case JAVA_1_1_1 -> driven(job, ClientProgram.JAVA_1_1_1);
            case JAVA_2_3_1 -> driven(job, ClientProgram.JAVA_2_3_1);
            case JAVA_3_9_2 -> driven(job, ClientProgram.JAVA_3_9_2);
            case JAVA_4_4_0 -> OwnClients.carry(job);
            case LIBRDKAFKA -> driven(job, ClientProgram.CONFLUENT_KAFKA);
            case KAFKA_PYTHON -> driven(job, ClientProgram.KAFKA_PYTHON);
            case KAFKAJS -> driven(job, ClientProgram.KAFKAJS);
            case STREAMS -> Applications.streams(job);
            case CONNECT -> Applications.connect(job);
            case MIRRORMAKER -> Applications.mirrorMaker(job);
            case TOOLS_2_3_1 -> ConsoleTools.OLD.carry(job);
            case TOOLS_4_4_0 -> ConsoleTools.NEW.carry(job);
        };
    }

    private static Carrier driven(Job job, ClientProgram program) throws Exception {
        RunningCommand driver = job.start(program.command(job.servers(), "carry", job.group, job.codecsByTopic()));
        return new Carrier(
                record -> driver.feed(record.topic() + " " + record.key() + " " + record.value()),
                Carrier.printedBy(driver));
    }
}
