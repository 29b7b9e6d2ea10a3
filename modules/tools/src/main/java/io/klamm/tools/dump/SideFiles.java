package io.klamm.tools.dump;

import io.klamm.log.producer.ProducerSnapshot;
import io.klamm.log.segment.AbortFile;
import io.klamm.tools.decode.Fields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;

/** Prints the files in which a log keeps its aborted transactions and its producers. */
final class SideFiles {
    private SideFiles() {}

    static void printAborts(Path file, Dump dump) throws IOException {
        AbortFile.scan(file, 0, abort -> {
            dump.line(
                    "abort",
                    new Fields()
                            .and("version", AbortFile.VERSION)
                            .and("producerId", abort.producerId())
                            .and("firstOffset", abort.firstOffset())
                            .and("lastOffset", abort.markerOffset())
                            .and("lastStableOffset", abort.stableOffset()));
            return true;
        });
        if (Files.size(file) % AbortFile.ENTRY_BYTES != 0) {
            dump.fault("does not consist of whole entries.");
        }
    }

    static void printProducers(Path file, Dump dump) throws IOException {
        if (!ProducerSnapshot.scan(file, entry -> dump.line("producer", fieldsOf(entry)))) {
            dump.fault("is garbled: its version, checksum or length is wrong.");
        }
    }

    private static Fields fieldsOf(ProducerSnapshot.Entry entry) {
        long first = entry.transactionFirstOffset();
        Fields line = new Fields()
                .and("producerId", entry.producerId())
                .and("producerEpoch", entry.epoch())
                .and("coordinatorEpoch", entry.coordinatorEpoch())
                .and("currentTxnFirstOffset", first < 0 ? OptionalLong.empty() : OptionalLong.of(first))
                .and("lastTimestamp", entry.appendedMs());
        return entry.lastOffset() < 0
                ? line
                : line.and("firstSequence", (entry.lastSequence() - entry.offsetDelta()) & Integer.MAX_VALUE)
                        .and("lastSequence", entry.lastSequence())
                        .and("lastOffset", entry.lastOffset())
                        .and("offsetDelta", entry.offsetDelta())
                        .and("timestamp", entry.appendedMs());
    }
}
