package io.klamm.benchmarks.servers;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A broker's programs. */
public sealed interface Distribution permits KafkaJars, Unpacked {
    String name();

    /** Whether its brokers form their own quorum, rather than use ZooKeeper. */
    boolean isKraft();

    List<String> launcher(Tool tool);

    default List<String> command(Tool tool, Object... arguments) {
        return Stream.concat(launcher(tool).stream(), Arrays.stream(arguments).map(String::valueOf))
                .toList();
    }
}
