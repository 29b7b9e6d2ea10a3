package io.klamm.tools.dump;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how much of a segment is shown. */
final class SegmentFlags {
    @Option(names = "--deep-iteration", description = "Prints a line for each record, besides that of its batch.")
    boolean deep;

    @Option(names = "--print-data-log", description = "Also prints keys and values.")
    boolean printsData;

    @Option(names = "--skip-record-metadata", description = "Prints only the key and the value of a record.")
    boolean skipsMetadata;

    @Option(names = "--offsets-decoder", description = "Decodes the records of __consumer_offsets.")
    boolean ofOffsets;

    @Option(names = "--transaction-log-decoder", description = "Decodes the records of __transaction_state.")
    boolean ofTransactions;

    @Option(
            names = "--key-decoder-class",
            arity = "0..1",
            paramLabel = "CLASS",
            description = "One of Kafka's decoders, or your own Decoder.")
    @Nullable
    String keyDecoder;

    @Option(names = "--value-decoder-class", arity = "0..1", paramLabel = "CLASS", description = "The same for values.")
    @Nullable
    String valueDecoder;

    @Option(
            names = "--max-bytes",
            paramLabel = "BYTES",
            description = "Prints only the batches within the start of a segment.")
    int maxBytes = Integer.MAX_VALUE;

    @Option(
            names = "--max-message-size",
            paramLabel = "BYTES",
            description = "The largest batch to load; 256 MiB by default.")
    int maxBatchBytes = 256 << 20;

    /** Null unless keys and values are to be printed. */
    @Nullable
    Payloads payloads() {
        if (ofOffsets) {
            return Payloads.ofGroups();
        }
        if (ofTransactions) {
            return Payloads.ofTransactions();
        }
        return printsData || keyDecoder != null || valueDecoder != null ? Payloads.by(keyDecoder, valueDecoder) : null;
    }
}
