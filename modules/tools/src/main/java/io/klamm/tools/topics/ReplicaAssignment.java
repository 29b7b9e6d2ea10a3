package io.klamm.tools.topics;

import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ToolException;
import java.util.List;
import java.util.stream.Stream;

/** The value of {@code --replica-assignment}. */
final class ReplicaAssignment {
    private ReplicaAssignment() {}

    static List<List<Integer>> parse(String text) {
        try {
            return Stream.of(text.split(",", -1))
                    .map(partition -> Stream.of(partition.split(":", -1))
                            .map(id -> Integer.valueOf(id.strip()))
                            .toList())
                    .toList();
        } catch (NumberFormatException e) {
            throw new ToolException("--replica-assignment is " + UserText.quote(text)
                    + "; it must be like 1:2,2:3, with colons between a partition's brokers.");
        }
    }
}
