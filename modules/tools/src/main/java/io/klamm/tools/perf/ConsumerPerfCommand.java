package io.klamm.tools.perf;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.klamm.tools.frame.ClientSettings;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Leaders;
import io.klamm.tools.frame.ToolException;
import java.nio.file.Path;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-consumer-perf-test}. */
@Command(
        description = "Measures a consumer's throughput, and fails if fewer records come than were asked for.",
        footer = "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --topic load --num-records 1000000")
final class ConsumerPerfCommand extends ClientTool {

    private record Result(
            long startTimestamp, long endTimestamp, ConsumerStats.Summary total, Map<String, Object> metrics) {}

    @Option(names = "--topic", paramLabel = "NAME", description = "The topic to read.")
    @Nullable
    String topic;

    @Option(names = "--include", paramLabel = "REGEX", description = "Reads the topics whose names match.")
    @Nullable
    Pattern include;

    @Option(
            names = {"--num-records", "--messages"},
            required = true,
            paramLabel = "N",
            description = "How many records to read.")
    long count;

    @Option(names = "--group", paramLabel = "ID", description = "The group; a new one by default.")
    @Nullable
    String group;

    @Option(names = "--from-latest", description = "Starts at the end, unless the group has an offset.")
    boolean fromLatest;

    @Option(names = "--fetch-size", paramLabel = "BYTES", description = "Sets max.partition.fetch.bytes.")
    @Nullable
    Integer fetchBytes;

    @Option(
            names = "--socket-buffer-size",
            paramLabel = "BYTES",
            description = "Sets receive.buffer.bytes; 2 MiB by default.")
    int socketBytes = 2 << 20;

    @Option(
            names = "--timeout",
            arity = "0..1",
            fallbackValue = "10000",
            paramLabel = "MS",
            description = "Gives up once no record has come for so long; 10000 by default.")
    long idleMs = 10_000;

    @Option(names = "--show-detailed-stats", description = "Prints a line for each interval, instead of the total.")
    boolean detailed;

    @Option(names = "--reporting-interval", paramLabel = "MS", description = "That interval; 5000 by default.")
    long reportingIntervalMs = 5_000;

    @Option(
            names = "--date-format",
            paramLabel = "PATTERN",
            description = "For the times; yyyy-MM-dd HH:mm:ss:SSS by default.")
    String datePattern = "yyyy-MM-dd HH:mm:ss:SSS";

    @Option(names = "--hide-header", description = "Leaves out the columns' names.")
    boolean hidesHeader;

    @Option(names = "--print-metrics", description = "Prints the client's metrics at the end.")
    boolean printsMetrics;

    @Option(names = "--consumer.config", paramLabel = "FILE", description = "The older name of --command-config.")
    @Nullable
    Path consumerConfig;

    @Option(
            names = {"--threads", "--num-fetch-threads"},
            hidden = true)
    List<Integer> threads = new ArrayList<>();

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void addSettings(ClientSettings given) {
        given.addFile(consumerConfig);
    }

    @Override
    protected void run() {
        oneOf("--topic", "--include");
        if (threads.stream().anyMatch(number -> number != 1)) {
            throw new ToolException(
                    "--threads and --num-fetch-threads can only be 1; for more, run this several times with one --group.");
        }
        if (count <= 0 || reportingIntervalMs <= 0) {
            throw new ToolException("--num-records and --reporting-interval must be above 0.");
        }
        if (detailed) {
            refuseWith("--show-detailed-stats", "--json");
        }
        SimpleDateFormat dates = new SimpleDateFormat(datePattern, Locale.ROOT);
        Consumer<byte[], byte[]> consumer =
                closeAtEnd(new KafkaConsumer<>(settings(), new ByteArrayDeserializer(), new ByteArrayDeserializer()));
        Leaders.reachAny(consumer, topic);
        if (!hidesHeader && !json.isWanted()) {
            out().println((detailed ? "time, threadId, " : "start.time, end.time, ") + ConsumerStats.TITLES);
        }

        long startMs = System.currentTimeMillis();
        ConsumerRun run = new ConsumerRun();
        if (topic == null) {
            consumer.subscribe(requireNonNull(include), run);
        } else {
            consumer.subscribe(List.of(topic), run);
        }
        ConsumerStats.Summary total = run.read(
                consumer,
                count,
                idleMs,
                detailed ? reportingIntervalMs : Long.MAX_VALUE,
                recent -> out().println(dates.format(System.currentTimeMillis()) + ", 0, " + recent.asColumns()));

        Result result = new Result(
                startMs,
                System.currentTimeMillis(),
                total,
                printsMetrics ? ClientMetrics.of(consumer.metrics()) : Map.of());
        json.print(out(), result, () -> {
            if (!detailed) {
                out().println(dates.format(startMs) + ", " + dates.format(result.endTimestamp()) + ", "
                        + total.asColumns());
            }
            ClientMetrics.print(result.metrics(), out());
        });
        if (total.records() < count) {
            throw new ToolException("Only " + total.records() + " of " + count + " records came before a silence of "
                    + idleMs + " ms (--timeout).");
        }
    }

    private Map<String, Object> settings() {
        Map<String, Object> settings = clientSettings();
        settings.putIfAbsent(ConsumerConfig.CLIENT_ID_CONFIG, "perf-consumer-client");
        settings.putIfAbsent(ConsumerConfig.CHECK_CRCS_CONFIG, "false");
        set(
                settings,
                ConsumerConfig.GROUP_ID_CONFIG,
                "--group",
                requireNonNullElse(group, "perf-consumer-" + Uuid.randomUuid()));
        set(settings, ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "--from-latest", fromLatest ? "latest" : "earliest");
        set(settings, ConsumerConfig.RECEIVE_BUFFER_CONFIG, "--socket-buffer-size", socketBytes);
        set(
                settings,
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
                "--fetch-size",
                requireNonNullElse(fetchBytes, ConsumerConfig.DEFAULT_MAX_PARTITION_FETCH_BYTES));
        return settings;
    }

    /** A flag overrules a setting, and a setting overrules the flag's default. */
    private void set(Map<String, Object> settings, String key, String flag, Object value) {
        if (has(flag) || !settings.containsKey(key)) {
            settings.put(key, value);
        }
    }
}
