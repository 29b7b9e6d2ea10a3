package io.klamm.tools.dump;

import io.klamm.log.segment.SegmentName;
import io.klamm.log.segment.StoredIndex;
import io.klamm.tools.decode.Fields;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Prints or checks one offset index or time index. */
final class IndexDump {
    private final Dump dump;
    private final Path file;
    private final SegmentName segment;
    private final boolean byTime;
    private StoredIndex.@Nullable Entry previous;
    private boolean faulty;

    IndexDump(Dump dump, Path file, SegmentName segment, boolean byTime) {
        this.dump = dump;
        this.file = file;
        this.segment = segment;
        this.byTime = byTime;
    }

    /** Needs no segment. */
    void checkSanity() throws IOException {
        try (StoredIndex index = new StoredIndex(segment, byTime)) {
            scan(index, entry -> {});
        }
        if (!faulty) {
            dump.remark(file + " passed sanity check.");
        }
    }

    void verify(boolean prints) throws IOException {
        try (StoredIndex index = new StoredIndex(segment, byTime)) {
            scan(index, entry -> {
                if (prints) {
                    dump.line(
                            "index",
                            new Fields()
                                    .andIf(byTime, "timestamp", entry.value())
                                    .and("offset", entry.offset())
                                    .andIf(!byTime, "position", entry.value()));
                }
                if (!faulty && !index.matches(entry)) {
                    fault("does not match its segment at offset " + entry.offset() + ".");
                }
            });
        }
        if (previous == null && !faulty) {
            dump.remark(file + " is empty.");
        }
    }

    private void scan(StoredIndex index, StoredIndex.Visitor visitor) throws IOException {
        boolean whole = index.scan(entry -> {
            boolean rises =
                    previous == null || (entry.offset() > previous.offset() && entry.value() > previous.value());
            if (!faulty && (!rises || entry.offset() < segment.baseOffset())) {
                fault("is out of order at offset " + entry.offset() + ".");
            }
            previous = entry;
            visitor.visit(entry);
        });
        if (!whole) {
            fault("does not consist of whole entries.");
        }
    }

    /** One is told of, since a broker builds the whole index anew. */
    private void fault(String fault) {
        faulty = true;
        dump.fault(fault);
    }
}
