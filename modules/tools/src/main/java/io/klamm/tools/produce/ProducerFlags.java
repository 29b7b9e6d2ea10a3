package io.klamm.tools.produce;

import io.klamm.tools.frame.ClientSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The console producer's flags that stand for client settings. One that is absent leaves the client's default. */
final class ProducerFlags {
    private final Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--producer.config", paramLabel = "FILE", description = "The older name of --command-config.")
    @Nullable
    Path file;

    @Option(
            names = "--producer-property",
            paramLabel = "KEY=VALUE",
            description = "The older name of --command-property.")
    List<String> pairs = new ArrayList<>();

    @Option(
            names = "--compression-codec",
            arity = "0..1",
            fallbackValue = "gzip",
            paramLabel = "CODEC",
            description = "none, gzip, snappy, lz4 or zstd; gzip if the flag has no value.")
    void codec(String name) {
        settings.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, name);
    }

    @Option(
            names = "--request-required-acks",
            paramLabel = "ACKS",
            description = "Sets acks. With 0, a loss can go unseen.")
    void acks(String acks) {
        settings.put(ProducerConfig.ACKS_CONFIG, acks);
    }

    @Option(names = "--batch-size", paramLabel = "BYTES", description = "Sets batch.size.")
    void batchSize(String bytes) {
        settings.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, bytes);
    }

    @Option(
            names = "--max-partition-memory-bytes",
            paramLabel = "BYTES",
            description = "Sets batch.size, over --batch-size.")
    void partitionMemory(String bytes) {
        settings.put(ProducerConfig.BATCH_SIZE_CONFIG, bytes);
    }

    @Option(names = "--timeout", paramLabel = "MS", description = "Sets linger.ms.")
    void linger(String ms) {
        settings.put(ProducerConfig.LINGER_MS_CONFIG, ms);
    }

    @Option(names = "--max-block-ms", paramLabel = "MS", description = "Sets max.block.ms.")
    void maxBlock(String ms) {
        settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, ms);
    }

    @Option(names = "--max-memory-bytes", paramLabel = "BYTES", description = "Sets buffer.memory.")
    void memory(String bytes) {
        settings.put(ProducerConfig.BUFFER_MEMORY_CONFIG, bytes);
    }

    @Option(names = "--message-send-max-retries", paramLabel = "N", description = "Sets retries.")
    void retries(String count) {
        settings.put(ProducerConfig.RETRIES_CONFIG, count);
    }

    @Option(names = "--retry-backoff-ms", paramLabel = "MS", description = "Sets retry.backoff.ms.")
    void backoff(String ms) {
        settings.put(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, ms);
    }

    @Option(names = "--request-timeout-ms", paramLabel = "MS", description = "Sets request.timeout.ms.")
    void requestTimeout(String ms) {
        settings.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, ms);
    }

    @Option(names = "--metadata-expiry-ms", paramLabel = "MS", description = "Sets metadata.max.age.ms.")
    void metadataAge(String ms) {
        settings.put(ProducerConfig.METADATA_MAX_AGE_CONFIG, ms);
    }

    @Option(names = "--socket-buffer-size", paramLabel = "BYTES", description = "Sets send.buffer.bytes.")
    void socketBuffer(String bytes) {
        settings.put(ProducerConfig.SEND_BUFFER_CONFIG, bytes);
    }

    void addTo(ClientSettings given) {
        given.addFile(file);
        given.addPairs("--producer-property", pairs);
        settings.forEach(given::put);
    }
}
