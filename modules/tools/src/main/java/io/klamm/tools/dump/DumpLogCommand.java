package io.klamm.tools.dump;

import com.google.common.primitives.Longs;
import io.klamm.log.segment.SegmentName;
import io.klamm.tools.frame.Failures;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Tool;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-dump-log}. */
@Command(
        description =
                "Prints segments, indexes and producer snapshots, and fails if it finds damage. It changes no file.",
        footer = {
            "  ${COMMAND-NAME} --files orders-0/00000000000000000000.log --print-data-log",
            "  ${COMMAND-NAME} --files __consumer_offsets-7/00000000000000000000.log --offsets-decoder"
        })
final class DumpLogCommand extends Tool {
    private static final Pattern NAME = Pattern.compile("([0-9]{1,20})(\\.[a-z]+)");

    @Option(
            names = "--files",
            required = true,
            split = ",",
            paramLabel = "FILE",
            description = "Any .log, .index, .timeindex, .txnindex and .snapshot files.")
    List<Path> files = new ArrayList<>();

    @Option(
            names = "--verify-index-only",
            description = "Checks each index entry against its segment, and prints none.")
    boolean verifiesOnly;

    @Option(names = "--index-sanity-check", description = "Only checks that an index has whole entries, in order.")
    boolean checksSanity;

    @Option(
            names = {"--cluster-metadata-decoder", "--remote-log-metadata-decoder", "--share-group-state-decoder"},
            hidden = true)
    boolean foreignDecoder;

    @Mixin
    SegmentFlags segmentFlags = new SegmentFlags();

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void run() throws IOException {
        if (foreignDecoder) {
            throw new ToolException(
                    "Klamm has no KRaft log, tiered storage or share groups, and so no decoder for their records.");
        }
        if (segmentFlags.ofOffsets) {
            refuseWith(
                    "--offsets-decoder", "--transaction-log-decoder", "--key-decoder-class", "--value-decoder-class");
        } else if (segmentFlags.ofTransactions) {
            refuseWith("--transaction-log-decoder", "--key-decoder-class", "--value-decoder-class");
        }
        Payloads payloads = segmentFlags.payloads();
        Dump dump = closeAtEnd(new Dump(terminal(), json.isWanted()));
        for (Path file : files) {
            dump.begin(file);
            try {
                dump(file, dump, payloads);
            } catch (IOException | KafkaException | IndexOutOfBoundsException | BufferUnderflowException e) {
                dump.fault("cannot be read: " + Failures.reason(e));
            }
        }
        dump.failIfFaulty();
    }

    private void dump(Path file, Dump dump, @Nullable Payloads payloads) throws IOException {
        Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
        Long baseOffset = name.matches() ? Longs.tryParse(name.group(1)) : null;
        if (baseOffset == null
                || !(SegmentName.KINDS.contains(name.group(2)) || name.group(2).equals(SegmentName.SNAPSHOT))) {
            terminal().warn(file + " is passed over, since it is named like no segment, index or snapshot.");
            return;
        }
        if (!Files.isRegularFile(file)) {
            throw new NoSuchFileException(file.toString());
        }
        switch (name.group(2)) {
            case SegmentName.LOG -> new SegmentDump(dump, segmentFlags, payloads).print(file, baseOffset);
            case SegmentName.TXN_INDEX -> SideFiles.printAborts(file, dump);
            case SegmentName.SNAPSHOT -> SideFiles.printProducers(file, dump);
            default -> {
                SegmentName segment = SegmentName.of(file.toAbsolutePath().resolveSibling(""), baseOffset);
                IndexDump index =
                        new IndexDump(dump, file, segment, name.group(2).equals(SegmentName.TIME_INDEX));
                if (checksSanity) {
                    index.checkSanity();
                } else {
                    index.verify(!verifiesOnly);
                }
            }
        }
    }
}
