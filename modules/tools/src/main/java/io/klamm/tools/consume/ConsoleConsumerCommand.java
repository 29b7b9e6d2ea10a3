package io.klamm.tools.consume;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ClientSettings;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.Leaders;
import io.klamm.tools.frame.OnSignal;
import io.klamm.tools.frame.ToolException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.MessageFormatter;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-console-consumer}. */
@Command(
        description = "Prints the records of topics, until Ctrl-C or a limit ends it.",
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --topic orders --from-beginning",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --topic orders --partition 0 --offset 42 \\",
            "      --max-messages 1 --formatter-property print.key=true"
        })
final class ConsoleConsumerCommand extends ClientTool {
    private static final Duration LAST_COMMIT = Duration.ofSeconds(15);

    @Option(names = "--topic", paramLabel = "NAME", description = "The topic to read.")
    @Nullable
    String topic;

    @Option(
            names = {"--include", "--whitelist"},
            paramLabel = "REGEX",
            description = "Reads the topics whose names match.")
    @Nullable
    Pattern include;

    @Option(names = "--partition", paramLabel = "N", description = "Reads only this partition, outside any group.")
    @Nullable
    Integer partition;

    @Option(
            names = "--offset",
            paramLabel = "OFFSET",
            description = "Where in that partition: a number, earliest or latest.")
    @Nullable
    String offset;

    @Option(names = "--from-beginning", description = "Starts at the oldest record, unless the group has an offset.")
    boolean fromBeginning;

    @Option(names = "--group", paramLabel = "ID", description = "Reads in this group, and commits what it has printed.")
    @Nullable
    String group;

    @Option(
            names = "--isolation-level",
            paramLabel = "LEVEL",
            description = "read_uncommitted (default) or read_committed.")
    @Nullable
    String isolationLevel;

    @Option(names = "--max-messages", paramLabel = "N", description = "Ends after so many records.")
    long maxMessages = -1;

    @Option(names = "--timeout-ms", paramLabel = "MS", description = "Ends once no record has come for so long.")
    long timeoutMs = -1;

    @Option(names = "--skip-message-on-error", description = "Goes on after a record that cannot be formatted.")
    boolean skipsErrors;

    @Option(names = "--enable-systest-events", description = "Prints shutdown_complete at the end.")
    boolean tellsOfEnd;

    @Option(names = "--consumer.config", paramLabel = "FILE", description = "The older name of --command-config.")
    @Nullable
    Path consumerConfig;

    @Option(
            names = "--consumer-property",
            paramLabel = "KEY=VALUE",
            description = "The older name of --command-property.")
    List<String> consumerProperties = new ArrayList<>();

    @Mixin
    FormatFlags format = new FormatFlags();

    @Override
    protected void addSettings(ClientSettings given) {
        given.addFile(consumerConfig);
        given.addPairs("--consumer-property", consumerProperties);
    }

    @Override
    protected void run() {
        oneOf("--topic", "--include");
        if (partition != null) {
            refuseWith("--partition", "--include", "--group");
        }
        if (offset != null) {
            needed(partition, "--partition", "--offset");
            refuseWith("--offset", "--from-beginning");
        }
        MessageFormatter formatter = format.create(terminal());
        Consumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(settings(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        closeAtEnd(new OnSignal(consumer::wakeup, LAST_COMMIT));
        Printing printing = new Printing(consumer, formatter, terminal(), skipsErrors);
        try (consumer;
                formatter) {
            aim(consumer);
            printing.run(maxMessages < 0 ? Long.MAX_VALUE : maxMessages, timeoutMs < 0 ? Long.MAX_VALUE : timeoutMs);
        } catch (WakeupException signalled) {
            // Ctrl-C is how a run without limits ends.
        }
        terminal().err().println("Processed a total of " + printing.count() + " messages");
        if (tellsOfEnd) {
            out().println("shutdown_complete");
        }
    }

    private Map<String, Object> settings() {
        Map<String, Object> settings = clientSettings();
        settings.putIfAbsent(ConsumerConfig.CLIENT_ID_CONFIG, "console-consumer");
        if (isolationLevel != null) {
            settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, isolationLevel);
        }
        if (fromBeginning) {
            agree(settings, ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest", "--from-beginning");
        }
        if (group != null) {
            agree(settings, ConsumerConfig.GROUP_ID_CONFIG, group, "--group");
        }
        if (partition != null) {
            // A file of settings may well name a group, whose offsets a look at one partition must not move.
            settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
            settings.remove(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG);
        } else if (!settings.containsKey(ConsumerConfig.GROUP_ID_CONFIG)) {
            settings.put(
                    ConsumerConfig.GROUP_ID_CONFIG,
                    "console-consumer-" + ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
            settings.putIfAbsent(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
        }
        return settings;
    }

    private static void agree(Map<String, Object> settings, String key, String value, String flag) {
        Object other = settings.put(key, value);
        if (other != null && !other.equals(value)) {
            throw new ToolException(flag + " contradicts the setting " + key + "=" + other + ".");
        }
    }

    private void aim(Consumer<byte[], byte[]> consumer) {
        List<PartitionInfo> partitions = Leaders.reachAny(consumer, topic);
        if (topic == null) {
            consumer.subscribe(requireNonNull(include));
            return;
        }

        if (partition == null) {
            if (partitions.isEmpty()) {
                terminal().warn("The topic " + UserText.quote(topic) + " does not exist yet.");
            }
            consumer.subscribe(List.of(topic));
        } else if (partition < 0 || partition >= partitions.size()) {
            throw new ToolException("The topic " + UserText.quote(topic) + " has no partition " + partition + ".");
        } else {
            seek(consumer, new TopicPartition(topic, partition));
        }
    }

    private void seek(Consumer<byte[], byte[]> consumer, TopicPartition only) {
        consumer.assign(List.of(only));
        String start = requireNonNullElse(offset, fromBeginning ? "earliest" : "latest");
        if (start.equalsIgnoreCase("earliest")) {
            consumer.seekToBeginning(List.of(only));
        } else if (start.equalsIgnoreCase("latest")) {
            consumer.seekToEnd(List.of(only));
        } else if (start.matches("[0-9]{1,18}")) {
            consumer.seek(only, Long.parseLong(start));
        } else {
            throw new ToolException(
                    "--offset is " + UserText.quote(start) + "; it must be earliest, latest, or a number from 0.");
        }
    }
}
