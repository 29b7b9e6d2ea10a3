package io.klamm.tools.perf;

import static java.util.Objects.requireNonNullElse;

import io.klamm.tools.frame.ClientSettings;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** {@code kafka-producer-perf-test}. */
@Command(
        description = "Measures a producer's throughput and latency, and fails if a record is not stored.",
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --topic load \\",
            "      --num-records 1000000 --record-size 100 --throughput -1 --command-property acks=1 linger.ms=10"
        },
        modelTransformer = ProducerPerfCommand.SeveralProperties.class)
final class ProducerPerfCommand extends ClientTool {
    private static final long TRANSACTION_MS = 3_000;
    private static final double NANOS_PER_SECOND = 1e9;
    private static final long LEAST_PAUSE_NANOS = 1_000_000;

    private record Result(
            ProducerStats.Summary total, Optional<ProducerStats.Summary> steadyState, Map<String, Object> metrics) {}

    /** Here one flag takes several pairs, as it does in Kafka's tool. */
    static final class SeveralProperties implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            OptionSpec option = command.findOption("--command-property");
            return command.remove(option)
                    .addOption(option.toBuilder()
                            .names("--command-property", "--producer-props")
                            .arity("1..*")
                            .build());
        }
    }

    @Option(names = "--topic", required = true, paramLabel = "NAME", description = "Where the records go.")
    String topic = "";

    @Option(names = "--num-records", required = true, paramLabel = "N", description = "How many to send.")
    long count;

    @Option(
            names = "--throughput",
            paramLabel = "N",
            description = "The most records in a second; -1, the default, sets no limit.")
    double perSecond = -1;

    @Option(
            names = "--warmup-records",
            paramLabel = "N",
            description = "Adds a second total, without the first so many.")
    long warmUpCount;

    @Option(
            names = "--reporting-interval",
            paramLabel = "MS",
            description = "Between lines of progress; 5000 by default.")
    long reportingIntervalMs = 5_000;

    @Option(names = "--transactional-id", paramLabel = "ID", description = "Sends in transactions.")
    @Nullable
    String transactionalId;

    @Option(names = "--transaction-duration-ms", paramLabel = "MS", description = "Commits so often; 3000 by default.")
    @Nullable
    Long transactionMs;

    @Option(names = "--print-metrics", description = "Prints the client's metrics at the end.")
    boolean printsMetrics;

    @Option(names = "--producer.config", paramLabel = "FILE", description = "The older name of --command-config.")
    @Nullable
    Path producerConfig;

    @Mixin
    RecordFlags recordFlags = new RecordFlags();

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void addSettings(ClientSettings given) {
        given.addFile(producerConfig);
    }

    @Override
    protected void run() throws IOException, ExecutionException, InterruptedException {
        check();
        Consumer<String> progress = json.isWanted() ? line -> {} : out()::println;
        LongFunction<ProducerRecord<byte[], byte[]>> records = recordFlags.records(topic, progress);
        Map<String, Object> settings = settings();
        boolean transactional = settings.containsKey(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
        Producer<byte[], byte[]> producer = producer(settings, topic);
        if (transactional) {
            producer.initTransactions();
        }
        if (warmUpCount > 0) {
            progress.accept("The first " + warmUpCount + " records are left out of the second total.");
        }

        Acknowledgements acknowledgements = new Acknowledgements(reportingIntervalMs, progress);
        send(producer, records, acknowledgements, transactional);
        producer.flush();
        acknowledgements.failIfAnyWasLost();

        Result result = new Result(
                acknowledgements.total(),
                acknowledgements.steadyState(),
                printsMetrics ? ClientMetrics.of(producer.metrics()) : Map.of());
        json.print(out(), result, () -> {
            out().println(result.total().asTotal("records"));
            result.steadyState().ifPresent(steady -> out().println(steady.asTotal("steady state records")));
            ClientMetrics.print(result.metrics(), out());
        });
    }

    private void check() {
        String payload = oneOf("--record-size", "--payload-file", "--payload-monotonic");
        if (!payload.equals("--payload-file")) {
            refuseWith(payload, "--payload-delimiter");
        }
        if (count <= 0 || warmUpCount < 0 || warmUpCount >= count) {
            throw new ToolException("--num-records must be above 0, and above --warmup-records.");
        }
        if (perSecond == 0 || reportingIntervalMs <= 0 || (transactionMs != null && transactionMs <= 0)) {
            throw new ToolException(
                    "--reporting-interval, --transaction-duration-ms and --throughput must be above 0; the last may be -1.");
        }
    }

    private Map<String, Object> settings() {
        Map<String, Object> settings = clientSettings();
        settings.putIfAbsent(ProducerConfig.CLIENT_ID_CONFIG, "perf-producer-client");
        if (transactionalId != null) {
            settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, transactionalId);
        } else if (transactionMs != null) {
            settings.putIfAbsent(ProducerConfig.TRANSACTIONAL_ID_CONFIG, "performance-producer-" + Uuid.randomUuid());
        }
        return settings;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    private void send(
            Producer<byte[], byte[]> producer,
            LongFunction<ProducerRecord<byte[], byte[]>> records,
            Acknowledgements acknowledgements,
            boolean transactional) {
        long startNanos = System.nanoTime();
        long begunNanos = startNanos;
        boolean open = false;
        for (long number = 0; number < count; number++) {
            pace(number, startNanos);
            if (number == warmUpCount && number > 0) {
                acknowledgements.endWarmUp();
            }
            if (transactional && !open) {
                producer.beginTransaction();
                begunNanos = System.nanoTime();
                open = true;
            }
            ProducerRecord<byte[], byte[]> record = records.apply(number);
            producer.send(record, acknowledgements.callback(record.value().length, number >= warmUpCount));
            acknowledgements.failIfAnyWasLost();
            if (open
                    && (number == count - 1
                            || Rates.msSince(begunNanos) >= requireNonNullElse(transactionMs, TRANSACTION_MS))) {
                producer.commitTransaction();
                open = false;
            }
        }
    }

    /** Waits for the turn of this record. A pause of under a millisecond would take longer than it was asked to. */
    private void pace(long number, long startNanos) {
        if (perSecond > 0) {
            long dueNanos = startNanos + (long) (number / perSecond * NANOS_PER_SECOND);
            while (dueNanos - System.nanoTime() >= LEAST_PAUSE_NANOS) {
                LockSupport.parkNanos(dueNanos - System.nanoTime());
            }
        }
    }
}
