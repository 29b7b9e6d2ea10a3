package io.klamm.tools.groups;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Joiner;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Partitions;
import io.klamm.tools.frame.Table;
import io.klamm.tools.frame.Terminal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberAssignment;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The three views of {@code --describe}. As text, each group has a table of its own. */
record Views(Terminal terminal, JsonOutput json, boolean verbose) {
    private static final int PARTITION_CHARS = 10;
    private static final int WORD_CHARS = 20;
    private static final int ADDRESS_CHARS = 25;

    private record Member(
            String group,
            String consumerId,
            @Nullable String groupInstanceId,
            String host,
            String clientId,
            @Nullable Integer currentEpoch,
            Map<String, List<Integer>> currentAssignment,
            @Nullable Integer targetEpoch,
            Map<String, List<Integer>> targetAssignment,
            @Nullable Boolean upgraded) {}

    private record State(
            String group,
            String coordinator,
            int coordinatorId,
            String assignmentStrategy,
            GroupState state,
            @Nullable Integer groupEpoch,
            @Nullable Integer targetAssignmentEpoch,
            int members) {}

    void offsets(List<ConsumerGroupDescription> groups, List<Lag> lags) {
        ListMultimap<String, Lag> byGroup = Multimaps.index(lags, Lag::group);
        print(groups, lags, group -> {
            Table table = new Table()
                    .columns("GROUP", "TOPIC")
                    .column("PARTITION", PARTITION_CHARS)
                    .columns(
                            "LEADER-EPOCH",
                            "CURRENT-OFFSET",
                            "LOG-END-OFFSET",
                            "LAG",
                            "CONSUMER-ID",
                            "HOST",
                            "CLIENT-ID");
            for (Lag lag : byGroup.get(group.groupId())) {
                table.row(
                        lag.group(),
                        lag.topic(),
                        lag.partition(),
                        lag.leaderEpoch(),
                        lag.currentOffset(),
                        lag.logEndOffset(),
                        lag.lag(),
                        lag.consumerId(),
                        lag.host(),
                        lag.clientId());
            }
            return table.showing(verbose, "LEADER-EPOCH");
        });
    }

    void members(List<ConsumerGroupDescription> groups) {
        print(
                groups,
                groups.stream().flatMap(group -> membersOf(group).stream()).toList(),
                group -> {
                    List<Member> members = membersOf(group);
                    Table table = new Table()
                            .columns(
                                    "GROUP",
                                    "CONSUMER-ID",
                                    "GROUP-INSTANCE-ID",
                                    "HOST",
                                    "CLIENT-ID",
                                    "#PARTITIONS",
                                    "CURRENT-EPOCH")
                            .column("CURRENT-ASSIGNMENT", WORD_CHARS)
                            .columns("TARGET-EPOCH")
                            .column("TARGET-ASSIGNMENT", WORD_CHARS)
                            .columns("UPGRADED");
                    for (Member member : members) {
                        table.row(
                                member.group(),
                                member.consumerId(),
                                member.groupInstanceId(),
                                member.host(),
                                member.clientId(),
                                member.currentAssignment().values().stream()
                                        .mapToInt(List::size)
                                        .sum(),
                                member.currentEpoch(),
                                text(member.currentAssignment()),
                                member.targetEpoch(),
                                text(member.targetAssignment()),
                                member.upgraded());
                    }
                    boolean mixed = members.stream()
                                    .map(Member::upgraded)
                                    .filter(Objects::nonNull)
                                    .distinct()
                                    .count()
                            > 1;
                    return table.showing(
                                    members.stream().anyMatch(member -> member.groupInstanceId() != null),
                                    "GROUP-INSTANCE-ID")
                            .showing(
                                    verbose, "CURRENT-EPOCH", "CURRENT-ASSIGNMENT", "TARGET-EPOCH", "TARGET-ASSIGNMENT")
                            .showing(verbose && mixed, "UPGRADED");
                });
    }

    void states(List<ConsumerGroupDescription> groups) {
        print(groups, groups.stream().map(Views::stateOf).toList(), group -> {
            State state = stateOf(group);
            Table table = new Table()
                    .columns("GROUP")
                    .column("COORDINATOR (ID)", ADDRESS_CHARS)
                    .column("ASSIGNMENT-STRATEGY", WORD_CHARS)
                    .column("STATE", WORD_CHARS)
                    .columns("GROUP-EPOCH")
                    .column("TARGET-ASSIGNMENT-EPOCH", ADDRESS_CHARS)
                    .columns("#MEMBERS");
            table.row(
                    state.group(),
                    state.coordinator() + "  (" + state.coordinatorId() + ")",
                    state.assignmentStrategy(),
                    state.state(),
                    state.groupEpoch(),
                    state.targetAssignmentEpoch(),
                    state.members());
            return table.showing(verbose, "GROUP-EPOCH", "TARGET-ASSIGNMENT-EPOCH");
        });
    }

    private void print(
            List<ConsumerGroupDescription> groups,
            List<?> forPrograms,
            Function<ConsumerGroupDescription, Table> tables) {
        json.print(
                terminal.out(),
                forPrograms,
                () -> groups.forEach(group -> {
                    // Scripts look for these two remarks, to tell whether a group runs.
                    if (group.groupState() == GroupState.EMPTY) {
                        terminal.err().println("Consumer group '" + group.groupId() + "' has no active members.");
                    } else if (group.groupState() != GroupState.STABLE) {
                        terminal.warn("Consumer group '" + group.groupId() + "' is rebalancing.");
                    }
                    terminal.out().println();
                    tables.apply(group).print(terminal.out());
                }));
    }

    private static List<Member> membersOf(ConsumerGroupDescription group) {
        return group.members().stream()
                .map(member -> new Member(
                        group.groupId(),
                        member.consumerId(),
                        member.groupInstanceId().orElse(null),
                        member.host(),
                        member.clientId(),
                        member.memberEpoch().orElse(null),
                        byTopic(member.assignment()),
                        group.targetAssignmentEpoch().orElse(null),
                        member.targetAssignment().map(Views::byTopic).orElse(Map.of()),
                        member.upgraded().orElse(null)))
                .sorted(comparing(Member::consumerId))
                .toList();
    }

    private static State stateOf(ConsumerGroupDescription group) {
        return new State(
                group.groupId(),
                group.coordinator().host() + ":" + group.coordinator().port(),
                group.coordinator().id(),
                group.partitionAssignor(),
                group.groupState(),
                group.groupEpoch().orElse(null),
                group.targetAssignmentEpoch().orElse(null),
                group.members().size());
    }

    private static Map<String, List<Integer>> byTopic(MemberAssignment assignment) {
        return assignment.topicPartitions().stream()
                .sorted(Partitions.IN_ORDER)
                .collect(groupingBy(
                        TopicPartition::topic,
                        TreeMap::new,
                        Collectors.mapping(TopicPartition::partition, Collectors.toList())));
    }

    private static String text(Map<String, List<Integer>> assignment) {
        return Joiner.on(';').withKeyValueSeparator(':').join(Maps.transformValues(assignment, Joiner.on(',')::join));
    }
}
