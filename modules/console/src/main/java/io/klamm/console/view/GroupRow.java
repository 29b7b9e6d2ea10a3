package io.klamm.console.view;

import static java.util.stream.Collectors.toSet;

import io.klamm.doctor.facts.Group;
import io.klamm.doctor.facts.Layout;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A group in the list.
 *
 * @param lag over its partitions whose ends are known; null if there is none
 * @param rebalancedMsAgo null if no rebalance is known
 */
public record GroupRow(
        String id,
        String protocol,
        String state,
        int members,
        @Nullable Long lag,
        @Nullable Long rebalancedMsAgo) {
    public static List<GroupRow> all(Look look) {
        Layout layout = Layout.read(look.wire());
        List<Group> groups = look.groups(layout).all();
        Map<TopicPartition, Long> ends = look.offsets(layout)
                .ends(groups.stream()
                        .flatMap(group -> group.committed().keySet().stream())
                        .collect(toSet()));
        return groups.stream().map(group -> of(group, ends)).toList();
    }

    static GroupRow of(Group group, Map<TopicPartition, Long> ends) {
        return new GroupRow(
                group.id(),
                group.protocol(),
                group.state(),
                group.members().size(),
                group.lags(ends).values().stream().reduce(Long::sum).orElse(null),
                group.rebalances()
                        .flatMap(rebalances -> rebalances.agesMs().stream().findFirst())
                        .orElse(null));
    }
}
