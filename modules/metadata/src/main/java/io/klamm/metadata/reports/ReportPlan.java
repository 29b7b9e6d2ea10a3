package io.klamm.metadata.reports;

import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.IsrChange;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.mirror.Members;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.StateNode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** The writes behind a replica's reports. It does no I/O. */
public final class ReportPlan {
    private ReportPlan() {}

    /** Nothing if {@code mirror} shows that the change has happened, or never can. */
    public static List<Write> of(IsrChange change, Mirror mirror) {
        TopicImage topic = mirror.image().topic(change.partition().topicId());
        int index = change.partition().index();
        StoredTopic.State state =
                topic == null ? null : mirror.topic(topic.name()).state(index);
        Map<Integer, BrokerImage> brokers = mirror.image().brokers();
        BrokerImage leader = brokers.get(change.leader().id());
        if (topic == null
                || state == null
                || state.version() != change.partitionEpoch()
                || leader == null
                || leader.epoch() != change.leader().epoch()
                || !change.joining().stream().allMatch(joining -> isUnchanged(joining, brokers.get(joining.id())))) {
            return List.of();
        }
        StateNode now = state.node();
        StateNode next = new StateNode(now.controllerEpoch(), now.leader(), now.leaderEpoch(), change.next());
        List<Write> writes = new ArrayList<>(List.of(mirror.topic(topic.name()).guard(), Members.guard(leader)));
        change.joining().forEach(joining -> writes.add(Members.statusGuard(joining)));
        writes.add(Write.set(Znodes.state(topic.name(), index), next.text(), change.partitionEpoch()));
        return writes;
    }

    private static boolean isUnchanged(BrokerImage seen, @Nullable BrokerImage now) {
        return now != null && now.epoch() == seen.epoch() && now.statusVersion() == seen.statusVersion();
    }

    /** Nothing if {@code mirror} shows these offsets, or not the topic. */
    static List<Write> ofCompaction(int brokerId, Uuid topicId, Map<Integer, Long> offsets, Mirror mirror) {
        TopicImage topic = mirror.image().topic(topicId);
        if (topic == null || offsets.equals(topic.compacted().getOrDefault(brokerId, Map.of()))) {
            return List.of();
        }
        StoredTopic stored = mirror.topic(topic.name());
        return stored.isPinnedTo(topicId) && !stored.isDeletionRequested()
                ? List.of(stored.put(
                        Znodes.compacted(topic.name(), topicId, brokerId), SmallNodes.compactedText(offsets)))
                : List.of();
    }
}
