package io.klamm.integration.matrix;

import io.klamm.integration.fixture.RunningCommand;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/**
 * A client at work.
 *
 * @param writer hands it a record to write, from one thread
 * @param read gives what its group has read so far, in that order
 */
record Carrier(Carrier.Writer writer, Supplier<List<Numbered>> read) {
    interface Writer {
        void write(Numbered record) throws IOException;
    }

    /** For a consumer that prints each value on a line. */
    static Supplier<List<Numbered>> printedBy(RunningCommand consumer) {
        return () -> consumer.out()
                .lines()
                .flatMap(line -> Numbered.parse(line).stream())
                .toList();
    }
}
