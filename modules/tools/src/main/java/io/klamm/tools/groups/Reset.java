package io.klamm.tools.groups;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.math.LongMath;
import io.klamm.tools.frame.Failures;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Partitions;
import io.klamm.tools.frame.Table;
import io.klamm.tools.frame.Terminal;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** {@code --reset-offsets}. Every group is planned before any is changed, and no offset is put outside its log. */
record Reset(Admin admin, Terminal terminal, JsonOutput json, ResetFlags flags) {
    private static final int PARTITION_CHARS = 10;

    /** One line of the plan. */
    record Move(String group, String topic, int partition, long offset) {
        TopicPartition topicPartition() {
            return new TopicPartition(topic, partition);
        }
    }

    /** Where a partition's offset is wanted; null for its end. */
    private interface Wish {
        @Nullable
        Long of(TopicPartition partition);
    }

    /** {@code oneGroup} says that a CSV file has no column for the group. */
    void run(String target, Set<String> groups, List<String> topics, boolean oneGroup)
            throws ExecutionException, InterruptedException {
        List<ConsumerGroupDescription> active = Found.of(admin, groups).groups().stream()
                .filter(group -> !group.members().isEmpty())
                .toList();
        Set<String> idle = new TreeSet<>(groups);
        active.forEach(group -> idle.remove(group.groupId()));

        List<Move> plan = target.equals("--from-file")
                ? planFromFile(
                        idle,
                        OffsetsCsv.read(flags.file, oneGroup ? groups.iterator().next() : null),
                        groups)
                : plan(target, idle, topics);
        if (flags.execute) {
            execute(plan);
        }
        if (!idle.isEmpty() || active.isEmpty()) {
            json.print(terminal.out(), plan, () -> print(plan, oneGroup));
        }
        if (!active.isEmpty()) {
            throw new ToolException("Offsets can only be reset while a group is inactive, so stop the consumers of "
                    + active.stream()
                            .map(group -> "'" + group.groupId() + "' (" + group.groupState() + ")")
                            .collect(joining(", "))
                    + ".");
        }
    }

    private List<Move> plan(String target, Set<String> groups, List<String> topics)
            throws ExecutionException, InterruptedException {
        Set<TopicPartition> named = TopicChoice.of(admin, topics);
        Map<String, Map<TopicPartition, OffsetAndMetadata>> committed = Lag.committed(admin, groups);
        List<Move> plan = new ArrayList<>();
        for (String group : groups) {
            Map<TopicPartition, OffsetAndMetadata> offsets = committed.getOrDefault(group, Map.of());
            Set<TopicPartition> scope = flags.allTopics ? offsets.keySet() : named;
            if (scope.isEmpty()) {
                terminal.warn("The group '" + group + "' has no offsets, so --all-topics names none.");
            }
            Partitions partitions = partitionsOf(scope);
            plan.addAll(withinLogs(group, scope, partitions, wish(target, offsets, scope, partitions)));
        }
        return plan;
    }

    private List<Move> planFromFile(Set<String> idle, List<Move> lines, Set<String> groups)
            throws ExecutionException, InterruptedException {
        if (lines.stream().noneMatch(line -> groups.contains(line.group()))) {
            throw new ToolException("The file " + flags.file + " has no offset for " + Deletions.quoted(groups) + ".");
        }
        List<Move> plan = new ArrayList<>();
        for (String group : idle) {
            Map<TopicPartition, Long> wanted = new HashMap<>();
            lines.stream()
                    .filter(line -> line.group().equals(group))
                    .forEach(line -> wanted.put(line.topicPartition(), line.offset()));
            plan.addAll(withinLogs(group, wanted.keySet(), partitionsOf(wanted.keySet()), wanted::get));
        }
        return plan;
    }

    private Partitions partitionsOf(Set<TopicPartition> scope) throws ExecutionException, InterruptedException {
        Partitions partitions = Partitions.ofTopics(
                admin, scope.stream().map(TopicPartition::topic).toList());
        partitions.requireAll(scope);
        partitions.requireLeaders(scope);
        return partitions;
    }

    private Wish wish(
            String target,
            Map<TopicPartition, OffsetAndMetadata> committed,
            Set<TopicPartition> scope,
            Partitions partitions)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, Long> current = Maps.transformValues(committed, OffsetAndMetadata::offset);
        return switch (target) {
            case "--to-earliest" -> partitions.offsets(scope, OffsetSpec.earliest())::get;
            case "--to-latest" -> partition -> null;
            case "--to-current" -> current::get;
            case "--to-offset" -> partition -> flags.offset;
            case "--to-datetime" -> partitions.offsets(scope, OffsetSpec.forTimestamp(flags.dateTimeMs()))::get;
            case "--by-duration" -> partitions.offsets(scope, OffsetSpec.forTimestamp(flags.durationAgoMs()))::get;
            default ->
                partition -> {
                    Long offset = current.get(partition);
                    if (offset == null) {
                        throw new ToolException(
                                "--shift-by needs an offset to start from, and there is none for " + partition + ".");
                    }
                    return LongMath.saturatedAdd(offset, flags.shift);
                };
        };
    }

    private List<Move> withinLogs(String group, Set<TopicPartition> scope, Partitions partitions, Wish wish)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, Long> starts = partitions.offsets(scope, OffsetSpec.earliest());
        List<Move> moves = new ArrayList<>();
        partitions.offsets(scope, OffsetSpec.latest()).forEach((partition, end) -> {
            long wanted = requireNonNullElse(wish.of(partition), end);
            long offset = Math.max(starts.getOrDefault(partition, 0L), Math.min(wanted, end));
            if (offset != wanted) {
                terminal.warn("The offset " + wanted + " lies outside the log of " + partition + ", so it is " + offset
                        + ".");
            }
            moves.add(new Move(group, partition.topic(), partition.partition(), offset));
        });
        return moves;
    }

    private void execute(List<Move> plan) throws InterruptedException {
        List<String> done = new ArrayList<>();
        for (Map.Entry<String, Collection<Move>> ofGroup :
                Multimaps.index(plan, Move::group).asMap().entrySet()) {
            Map<TopicPartition, OffsetAndMetadata> offsets = ofGroup.getValue().stream()
                    .collect(toMap(Move::topicPartition, move -> new OffsetAndMetadata(move.offset())));
            Optional<String> failure = Failures.of(
                    admin.alterConsumerGroupOffsets(ofGroup.getKey(), offsets).all());
            if (failure.isPresent()) {
                throw new ToolException("The reset of '" + ofGroup.getKey() + "' failed"
                        + (done.isEmpty() ? "" : ", after that of " + Deletions.quoted(done)) + ": " + failure.get());
            }
            done.add(ofGroup.getKey());
        }
    }

    private void print(List<Move> plan, boolean oneGroup) {
        if (flags.export) {
            plan.forEach(move -> terminal.out().println(OffsetsCsv.line(move, oneGroup)));
            return;
        }
        Table table = new Table()
                .columns("GROUP", "TOPIC")
                .column("PARTITION", PARTITION_CHARS)
                .columns("NEW-OFFSET");
        plan.forEach(move -> table.row(move.group(), move.topic(), move.partition(), move.offset()));
        terminal.out().println();
        table.print(terminal.out());
    }
}
