package io.klamm.console.view;

import static java.util.Comparator.comparing;

import com.google.common.collect.Sets;
import io.klamm.console.visit.Refusal;
import io.klamm.core.tags.Rebalances;
import io.klamm.core.text.UserText;
import io.klamm.doctor.facts.Group;
import io.klamm.doctor.facts.Layout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The group that was asked for.
 *
 * @param cause of its last rebalance; empty if none is known
 */
public record GroupDetail(
        GroupRow summary,
        String assignor,
        int coordinator,
        String cause,
        List<Member> members,
        List<Position> positions) {
    /**
     * One of its consumers or workers.
     *
     * @param partitions how many it holds
     */
    public record Member(String id, @Nullable String instanceId, String clientId, String host, int partitions) {}

    /** A partition that is committed or held. What is unknown is null. */
    public record Position(
            String topic,
            int partition,
            @Nullable Long committed,
            @Nullable Long end,
            @Nullable Long lag,
            @Nullable String clientId) {}

    public static GroupDetail of(Look look) {
        String id = look.text("id");
        Layout layout = Layout.read(look.wire());
        Group group = look.groups(layout)
                .one(id)
                .orElseThrow(() -> new Refusal(
                        404, "No group " + UserText.quote(id) + " is known to this user, on the brokers that answer."));
        Map<TopicPartition, String> holders = new HashMap<>();
        group.members()
                .forEach(member -> member.assigned().forEach(partition -> holders.put(partition, member.clientId())));
        List<TopicPartition> partitions = Sets.union(group.committed().keySet(), holders.keySet()).stream()
                .filter(partition -> layout.partition(partition).isPresent())
                .sorted(comparing(TopicPartition::topic).thenComparingInt(TopicPartition::partition))
                .toList();
        Map<TopicPartition, Long> ends = look.offsets(layout).ends(partitions);
        Map<TopicPartition, Long> lags = group.lags(ends);
        return new GroupDetail(
                GroupRow.of(group, ends),
                group.assignor(),
                group.coordinatorId(),
                group.rebalances().map(Rebalances::cause).orElse(""),
                group.members().stream()
                        .map(member -> new Member(
                                member.id(),
                                member.instanceId(),
                                member.clientId(),
                                member.host(),
                                member.assigned().size()))
                        .toList(),
                partitions.stream()
                        .map(each -> new Position(
                                each.topic(),
                                each.partition(),
                                group.committed().get(each),
                                ends.get(each),
                                lags.get(each),
                                holders.get(each)))
                        .toList());
    }
}
