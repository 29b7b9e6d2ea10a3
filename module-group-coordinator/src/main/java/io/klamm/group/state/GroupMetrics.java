package io.klamm.group.state;

import static java.util.stream.Collectors.toSet;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.Columns;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.time.Clock;
import io.klamm.replica.Backlogs;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;

/** The metrics of the groups that this broker coordinates, with their lag wherever the partitions are led. */
public final class GroupMetrics implements MetricSource {
    private static final Map<String, GroupState> STATES = Map.of(
            "NumGroupsEmpty", GroupState.EMPTY,
            "NumGroupsStable", GroupState.STABLE,
            "NumGroupsPreparingRebalance", GroupState.PREPARING_REBALANCE,
            "NumGroupsCompletingRebalance", GroupState.COMPLETING_REBALANCE);

    private record Reader(String groupId, TopicPartition partition) {
        List<String> tags() {
            return List.of(
                    "group", groupId, "topic", partition.topic(), "partition", Integer.toString(partition.partition()));
        }
    }

    /** A reader is missing where its leader did not answer, and from {@code seconds} where the time is unknown. */
    private record Lags(Map<Reader, Long> records, Map<Reader, Double> seconds) {}

    private final Groups groups;
    private final Backlogs backlogs;
    private final Clock clock;

    @Inject
    GroupMetrics(Groups groups, Backlogs backlogs, Clock clock) {
        this.groups = groups;
        this.backlogs = backlogs;
        this.clock = clock;
    }

    @Override
    public void declare(Catalog catalog) {
        declareCensus(catalog);
        Catalog.Survey<Lags> lags =
                catalog.survey(new Lags(Map.of(), Map.of()), () -> census().thenCompose(this::lags));
        catalog.each(() -> lags.last().records().keySet(), Reader::tags)
                .under("klamm:type=Consumer")
                .gauge("LagRecords", reader -> lags.last().records().getOrDefault(reader, 0L));
        catalog.each(() -> lags.last().seconds().keySet(), Reader::tags)
                .under("klamm:type=Consumer")
                .gauge("LagSeconds", reader -> lags.last().seconds().getOrDefault(reader, Double.NaN));

        GroupCounts counts = groups.counts();
        Columns<GroupCounts> together = catalog.of(counts)
                .under("kafka.server:type=group-coordinator-metrics")
                .averageAndMax(
                        "partition-load-time", all -> groups.coordinator().loadTimesMs());
        Map.of(
                        "offset-commit", counts.commits,
                        "offset-expiration", counts.expirations,
                        "offset-deletion", counts.deletions,
                        "group-completed-rebalance", counts.completedRebalances)
                .forEach((name, count) -> together.rate(name + "-rate", all -> count.doubleValue())
                        .total(name + "-count", all -> count.sum()));
    }

    private void declareCensus(Catalog catalog) {
        Catalog.Survey<Census> census = catalog.survey(Census.EMPTY, this::census);
        Columns<Catalog.Survey<Census>> together = catalog.of(census)
                .under("kafka.coordinator.group:type=GroupMetadataManager")
                .gauge("NumGroups", all -> all.current().states().size())
                .gauge("NumOffsets", all -> all.current().offsets());
        STATES.forEach((name, state) ->
                together.gauge(name, all -> all.current().states().count(state)));
        catalog.each(() -> census.last().groups(), group -> List.of("group", group.id()))
                .under("klamm:type=Group")
                .meter(
                        "RebalancesPerSec",
                        "rebalances",
                        group -> group.rebalances().count());
    }

    private CompletionStage<Census> census() {
        return groups.coordinator()
                .callAll(refusal -> Census.EMPTY, (shard, turn) -> Census.of(shard))
                .thenApply(Census::sum);
    }

    private CompletionStage<Lags> lags(Census census) {
        return backlogs.behind(
                        census.commits().stream().map(Census.Commit::position).collect(toSet()))
                .thenApply(found -> lags(census.commits(), found));
    }

    private Lags lags(List<Census.Commit> commits, Map<Backlogs.Position, Backlogs.Backlog> found) {
        Lags lags = new Lags(new HashMap<>(), new HashMap<>());
        long nowMs = clock.wallMs();
        for (Census.Commit commit : commits) {
            Backlogs.Backlog backlog = found.get(commit.position());
            if (backlog != null) {
                Reader reader = new Reader(commit.groupId(), commit.position().partition());
                lags.records()
                        .put(
                                reader,
                                Math.max(
                                        0,
                                        backlog.highWatermark()
                                                - commit.position().offset()));
                if (backlog.oldestMs() != Backlogs.UNKNOWN_TIME) {
                    lags.seconds().put(reader, Math.max(0, nowMs - backlog.oldestMs()) / 1_000.0);
                }
            }
        }
        return lags;
    }
}
