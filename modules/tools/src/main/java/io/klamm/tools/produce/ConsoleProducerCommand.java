package io.klamm.tools.produce;

import io.klamm.tools.frame.ClientSettings;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Knobs;
import io.klamm.tools.frame.OnSignal;
import io.klamm.tools.frame.ToolException;
import io.klamm.tools.frame.UserClass;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-console-producer}. */
@Command(
        description = "Sends each line of standard input to a topic, and fails unless every one was stored.",
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --topic orders < orders.txt",
            "  echo 'id7:paid' | ${COMMAND-NAME} --bootstrap-server localhost:9092 --topic orders \\",
            "      --reader-property parse.key=true --reader-property key.separator=:"
        })
final class ConsoleProducerCommand extends ClientTool {
    private static final Duration LAST_FLUSH = Duration.ofSeconds(10);
    private static final Set<String> STOCK_READERS =
            Set.of("org.apache.kafka.tools.LineMessageReader", "kafka.tools.ConsoleProducer$LineMessageReader");

    @Option(names = "--topic", required = true, paramLabel = "NAME", description = "Where the records go.")
    String topic = "";

    @Option(names = "--sync", description = "Waits for each record to be stored before it reads the next.")
    boolean sync;

    @Option(
            names = {"--reader-property", "--property"},
            paramLabel = "KEY=VALUE",
            description = "How a line is split: parse.key, key.separator (tab), parse.headers, headers.delimiter (tab),"
                    + " headers.separator (,), headers.key.separator (:), null.marker, ignore.error.")
    List<String> readerProperties = new ArrayList<>();

    @Option(names = "--reader-config", paramLabel = "FILE", description = "Reader properties in a file.")
    @Nullable
    Path readerConfig;

    @Option(names = "--line-reader", paramLabel = "CLASS", description = "Your own RecordReader or MessageReader.")
    @Nullable
    String lineReader;

    @Mixin
    ProducerFlags flags = new ProducerFlags();

    @Mixin
    JsonOutput json = new JsonOutput();

    private final AtomicBoolean summedUp = new AtomicBoolean();

    @Override
    protected void addSettings(ClientSettings given) {
        flags.addTo(given);
    }

    @Override
    @SuppressWarnings("SystemConsoleNull") // Where a JDK gives a console without a terminal, a prompt does no harm.
    protected void run() throws Exception {
        Map<String, Object> settings = clientSettings();
        settings.putIfAbsent(ProducerConfig.CLIENT_ID_CONFIG, "console-producer");
        settings.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
        settings.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
        RecordSource source = closeAtEnd(source(new ProducerConfig(settings)));

        Producer<byte[], byte[]> producer = producer(settings, topic);
        Sending sending = new Sending(producer, sync, System.console() == null ? null : terminal());
        // This thread may be waiting for input, which nothing interrupts, so the signal's thread does the rest.
        closeAtEnd(new OnSignal(
                () -> {
                    producer.close(LAST_FLUSH);
                    sumUp(sending);
                    sending.losses().ifPresent(lost -> terminal().err().println("Error: " + lost.getMessage()));
                },
                Duration.ZERO));
        sending.sendAll(source);
        sumUp(sending);
        Optional<ToolException> losses = sending.losses();
        if (losses.isPresent()) {
            throw losses.get();
        }
    }

    /** Once, although a signal may come while the input ends. */
    private void sumUp(Sending sending) {
        if (!summedUp.getAndSet(true)) {
            json.print(out(), sending.summary(), () -> {});
            out().flush();
        }
    }

    private RecordSource source(ProducerConfig config) {
        Knobs knobs = new Knobs(readerConfig, "--reader-property", readerProperties);
        knobs.putIfAbsent("topic", topic);
        RecordSource source = lineReader == null || STOCK_READERS.contains(lineReader)
                ? new LineRecords(
                        new Lines(terminal().in(), config.getInt(ProducerConfig.MAX_REQUEST_SIZE_CONFIG)), knobs)
                : new UserRecords(
                        UserClass.create("--line-reader", lineReader),
                        terminal().in(),
                        knobs);
        knobs.warnOfUnused(terminal(), "reader");
        return source;
    }
}
