package io.klamm.doctor.facts;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;

/**
 * What a group with members has left unread in one partition.
 *
 * @param overdue how many of the {@code lag} records are older than the limit
 * @param lost how many were deleted before the group had read them
 */
public record Backlog(String groupId, TopicPartition partition, long lag, long overdue, long lost) {
    /** A smaller lag may be all transaction markers, which a consumer never commits past. */
    public static final int LEAST = 10;

    /** Those with a lag of at least {@link #LEAST}. Records from before {@code oldMs} are overdue. */
    static List<Backlog> read(Offsets offsets, List<Group> groups, long oldMs) {
        Map<TopicPartition, Long> ends = offsets.ends(
                groups.stream().flatMap(group -> group.beingRead().stream()).collect(toSet()));
        List<Backlog> lagging = new ArrayList<>();
        for (Group group : groups) {
            Set<TopicPartition> read = group.beingRead();
            group.lags(ends).forEach((partition, lag) -> {
                if (lag >= LEAST && read.contains(partition)) {
                    lagging.add(new Backlog(group.id(), partition, lag, 0, 0));
                }
            });
        }
        Set<TopicPartition> partitions =
                lagging.stream().map(Backlog::partition).collect(toSet());
        Map<TopicPartition, Long> recent = offsets.at(oldMs, partitions);
        Map<TopicPartition, Long> starts = offsets.starts(partitions);
        return lagging.stream()
                .map(each -> each.measured(
                        requireNonNull(ends.get(each.partition)),
                        starts.getOrDefault(each.partition, 0L),
                        recent.getOrDefault(each.partition, 0L)))
                .toList();
    }

    private Backlog measured(long end, long start, long firstRecent) {
        long committed = end - lag;
        long oldUntil = firstRecent < 0 ? end : Math.min(end, firstRecent);
        return new Backlog(
                groupId,
                partition,
                lag,
                Math.max(0, oldUntil - Math.max(committed, start)),
                Math.max(0, start - committed));
    }
}
