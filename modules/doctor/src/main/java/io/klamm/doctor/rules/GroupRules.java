package io.klamm.doctor.rules;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Lists;
import io.klamm.core.tags.Rebalances;
import io.klamm.core.text.UserText;
import io.klamm.doctor.facts.Backlog;
import io.klamm.doctor.facts.Facts;
import io.klamm.doctor.facts.Group;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Groups that do not settle, or do not keep up. */
final class GroupRules {
    /** As many rebalances as a coordinator remembers, within this time, are a storm. */
    private static final Duration STORM = Duration.ofHours(1);

    /** A storm is over after this long a calm, which outlasts the default {@code max.poll.interval.ms}. */
    private static final Duration CALM = Duration.ofMinutes(10);

    private GroupRules() {}

    static void rebalances(Facts facts, Verdict verdict) {
        for (Group group : facts.groups()) {
            group.rebalances()
                    .ifPresentOrElse(
                            rebalances -> storm(group, rebalances, verdict),
                            () -> verdict.cannotTell(
                                    "broker " + group.coordinatorId() + " does not tell of its groups' rebalances"));
        }
    }

    private static void storm(Group group, Rebalances rebalances, Verdict verdict) {
        List<Long> agesMs = rebalances.agesMs();
        if (agesMs.size() < Rebalances.REMEMBERED) {
            return;
        }
        long lastMs = agesMs.get(0);
        long firstMs = agesMs.get(agesMs.size() - 1);
        // A start or a rolling restart is a burst, which is over once the calm has lasted as long as it did.
        if (firstMs <= STORM.toMillis() && lastMs <= Math.min(CALM.toMillis(), Math.max(30_000, firstMs - lastMs))) {
            verdict.warn(
                    "Group " + UserText.quote(group.id()) + " keeps rebalancing: " + agesMs.size() + " times within "
                            + Words.span(Duration.ofMillis(firstMs).plusSeconds(1)),
                    "Its members stop reading each time. The last cause: " + rebalances.cause() + ".",
                    "If members are too slow, raise max.poll.interval.ms or lower max.poll.records. If they restart, find out why,"
                            + " and give each a group.instance.id. The log of broker " + group.coordinatorId()
                            + " has every cause.",
                    verdict.command("kafka-consumer-groups", "--describe", "--members", "--group", group.id()));
        }
    }

    static void lag(Facts facts, Verdict verdict) {
        facts.backlogs().stream()
                .filter(backlog -> backlog.overdue() + backlog.lost() >= Backlog.LEAST)
                .sorted(comparingLong(Backlog::lag).reversed())
                .collect(groupingBy(Backlog::groupId, LinkedHashMap::new, Collectors.toList()))
                .forEach((groupId, backlogs) -> behind(groupId, backlogs, facts.maxLag(), verdict));
    }

    private static void behind(String groupId, List<Backlog> backlogs, Duration maxLag, Verdict verdict) {
        String what = "Group " + UserText.quote(groupId) + " is " + Words.count(sum(backlogs, Backlog::lag), "record")
                + " behind in " + Words.some(Lists.transform(backlogs, Backlog::partition));
        String remedy =
                "See whether its members are stuck or do not commit. If they are only slow, add members, up to one for each partition.";
        String command = verdict.command("kafka-consumer-groups", "--describe", "--group", groupId);
        long lost = sum(backlogs, Backlog::lost);
        if (lost > 0) {
            verdict.critical(
                    what,
                    Words.count(lost, "record", "was", "were") + " deleted before it had committed them.",
                    remedy + " A longer retention gives them more time.",
                    command);
        } else {
            verdict.warn(
                    what,
                    "It has members, yet " + Words.count(sum(backlogs, Backlog::overdue), "record")
                            + " that it has not committed are older than " + Words.span(maxLag) + ".",
                    remedy,
                    command);
        }
    }

    private static long sum(List<Backlog> backlogs, ToLongFunction<Backlog> part) {
        return backlogs.stream().mapToLong(part).sum();
    }
}
