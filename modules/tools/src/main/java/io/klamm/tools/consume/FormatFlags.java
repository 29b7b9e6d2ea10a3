package io.klamm.tools.consume;

import static java.util.Objects.requireNonNullElse;

import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Knobs;
import io.klamm.tools.frame.Terminal;
import io.klamm.tools.frame.ToolException;
import io.klamm.tools.frame.UserClass;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.MessageFormatter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that choose how the console consumer prints a record. */
final class FormatFlags {
    private static final String TODAY = "org.apache.kafka.tools.consumer.";
    private static final String OLD = "kafka.tools.";
    private static final String OLD_GROUPS = "kafka.coordinator.group.GroupMetadataManager$";

    @Option(
            names = {"--formatter-property", "--property"},
            paramLabel = "KEY=VALUE",
            description = "What to print, and how: print.timestamp, print.partition, print.offset, print.epoch,"
                    + " print.headers, print.key, print.value, key.separator, line.separator, headers.separator,"
                    + " null.literal, and key, value or headers.deserializer.")
    List<String> properties = new ArrayList<>();

    @Option(names = "--formatter-config", paramLabel = "FILE", description = "Formatter properties in a file.")
    @Nullable
    Path file;

    @Option(
            names = "--formatter",
            paramLabel = "CLASS",
            description = "One of Kafka's formatters, by its name in any release, or your own MessageFormatter.")
    @Nullable
    String className;

    @Option(names = "--key-deserializer", paramLabel = "CLASS", description = "Turns keys into text.")
    @Nullable
    String keyDeserializer;

    @Option(names = "--value-deserializer", paramLabel = "CLASS", description = "Turns values into text.")
    @Nullable
    String valueDeserializer;

    @Mixin
    JsonOutput json = new JsonOutput();

    MessageFormatter create(Terminal terminal) {
        Knobs knobs = new Knobs(file, "--formatter-property", properties);
        if (keyDeserializer != null) {
            knobs.putIfAbsent("key.deserializer", keyDeserializer);
        }
        if (valueDeserializer != null) {
            knobs.putIfAbsent("value.deserializer", valueDeserializer);
        }
        if (json.isWanted() && className != null) {
            throw new ToolException("--formatter cannot be used with --json.");
        }
        MessageFormatter formatter = json.isWanted()
                ? new JsonFormatter(knobs)
                : named(requireNonNullElse(className, TODAY + "DefaultMessageFormatter"), knobs);
        knobs.warnOfUnused(terminal, "formatter");
        return formatter;
    }

    private static MessageFormatter named(String name, Knobs knobs) {
        return switch (name) {
            case TODAY + "DefaultMessageFormatter", OLD + "DefaultMessageFormatter" -> new PlainFormatter(knobs);
            case TODAY + "LoggingMessageFormatter", OLD + "LoggingMessageFormatter" -> new LoggingFormatter(knobs);
            case TODAY + "NoOpMessageFormatter", OLD + "NoOpMessageFormatter" -> (record, out) -> {};
            case TODAY + "OffsetsMessageFormatter" -> CoordinatorFormatters.offsets(false);
            case OLD_GROUPS + "OffsetsMessageFormatter" -> CoordinatorFormatters.offsets(true);
            case TODAY + "GroupMetadataMessageFormatter" -> CoordinatorFormatters.groups(false);
            case OLD_GROUPS + "GroupMetadataMessageFormatter" -> CoordinatorFormatters.groups(true);
            case TODAY + "TransactionLogMessageFormatter" -> CoordinatorFormatters.transactions(false);
            case "kafka.coordinator.transaction.TransactionLog$TransactionLogMessageFormatter" ->
                CoordinatorFormatters.transactions(true);
            case OLD + "ChecksumMessageFormatter" ->
                throw new ToolException("Records have had no checksums of their own since Kafka 0.11;"
                        + " kafka-dump-log shows those of batches.");
            case TODAY + "ShareGroupMessageFormatter", TODAY + "group.share.ShareGroupStateMessageFormatter" ->
                throw new ToolException(name + " is for share groups, which Klamm does not have.");
            default -> new UserFormatter(UserClass.create("--formatter", name), knobs);
        };
    }
}
