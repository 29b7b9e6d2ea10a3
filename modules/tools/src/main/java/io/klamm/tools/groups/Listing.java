package io.klamm.tools.groups;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import io.klamm.core.text.UserText;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Table;
import io.klamm.tools.frame.ToolException;
import java.io.PrintStream;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListGroupsOptions;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.GroupType;
import org.jspecify.annotations.Nullable;

/** {@code --list}. */
record Listing(Admin admin, PrintStream out, JsonOutput json) {
    private static final int NAME_CHARS = 25;
    private static final int WORD_CHARS = 20;

    private record Line(
            String group,
            @Nullable GroupType type,
            @Nullable GroupState state) {}

    static Set<String> names(Admin admin) throws ExecutionException, InterruptedException {
        return admin.listGroups(ListGroupsOptions.forConsumerGroups()).all().get().stream()
                .map(GroupListing::groupId)
                .collect(toCollection(TreeSet::new));
    }

    /** Each of the two is null without its flag, and empty if that only asks for its column. */
    void print(@Nullable String states, @Nullable String types) throws ExecutionException, InterruptedException {
        ListGroupsOptions options = ListGroupsOptions.forConsumerGroups();
        if (states != null && !states.isEmpty()) {
            options.inGroupStates(among("--state", states, GroupState.groupStatesForType(GroupType.CONSUMER)));
        }
        if (types != null && !types.isEmpty()) {
            options.withTypes(among("--type", types, Set.of(GroupType.CLASSIC, GroupType.CONSUMER)));
        }
        List<Line> lines = admin.listGroups(options).all().get().stream()
                .map(group -> new Line(
                        group.groupId(),
                        group.type().orElse(null),
                        group.groupState().orElse(null)))
                .sorted(comparing(Line::group))
                .toList();
        json.print(out, lines, () -> {
            if (states == null && types == null) {
                lines.forEach(line -> out.println(line.group()));
                return;
            }
            Table table = new Table()
                    .column("GROUP", NAME_CHARS)
                    .column("TYPE", WORD_CHARS)
                    .column("STATE", WORD_CHARS);
            lines.forEach(line -> table.row(line.group(), line.type(), line.state()));
            table.showing(types != null, "TYPE")
                    .showing(states != null, "STATE")
                    .print(out);
        });
    }

    private static <T> Set<T> among(String flag, String words, Set<T> known) {
        return Splitter.on(',')
                .trimResults()
                .splitToStream(words)
                .map(word -> known.stream()
                        .filter(value -> value.toString().equalsIgnoreCase(word))
                        .findFirst()
                        .orElseThrow(() -> new ToolException(flag + " has " + UserText.quote(word) + "; it takes "
                                + known.stream().map(String::valueOf).sorted().collect(joining(", ")) + ".")))
                .collect(toSet());
    }
}
