package io.klamm.replica.follow;

import com.google.common.collect.Multimaps;
import io.klamm.config.ReplicaConfig;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.PartitionId;
import io.klamm.replica.partition.Following;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.FetchRequestData;
import org.jspecify.annotations.Nullable;

/** What a fetcher has asked its leader for, so that each request names only what has changed (KIP-227). Its loop owns it. */
final class Subscription {
    private final Map<PartitionId, Following> wanted = new LinkedHashMap<>();
    private final Map<Following, FetchRequestData.FetchPartition> sent = new HashMap<>();
    private final Set<Following> moved = new LinkedHashSet<>();
    private final Set<PartitionId> forgotten = new LinkedHashSet<>();
    private int sessionId;
    private int sessionEpoch;

    boolean isEmpty() {
        return wanted.isEmpty();
    }

    void add(Following following) {
        PartitionId id = PartitionId.of(following.partition().id());
        wanted.put(id, following);
        forgotten.remove(id);
        moved.add(following);
    }

    void remove(Following following) {
        PartitionId id = PartitionId.of(following.partition().id());
        if (wanted.remove(id, following)) {
            forgotten.add(id);
            moved.remove(following);
            sent.remove(following);
        }
    }

    /** The replica that an answer is for, which may then move. Null if it has not asked since it was added. */
    @Nullable
    Following answered(Uuid topicId, int index) {
        Following following = wanted.get(new PartitionId(topicId, index));
        if (following == null || !sent.containsKey(following)) {
            return null;
        }
        moved.add(following);
        return following;
    }

    /** The next request names everything, and ends the session that the leader may still keep. */
    void restart() {
        sessionEpoch = 0;
    }

    void accepted(int keptSessionId) {
        sessionId = keptSessionId;
        sessionEpoch = keptSessionId == 0 || sessionEpoch == Integer.MAX_VALUE ? 0 : sessionEpoch + 1;
    }

    /** Call it only while something is wanted. */
    FetchRequestData nextRequest(ReplicaConfig.Following settings) {
        BrokerImage self = wanted.values().iterator().next().self();
        FetchRequestData request = new FetchRequestData()
                .setReplicaState(new FetchRequestData.ReplicaState()
                        .setReplicaId(self.id())
                        .setReplicaEpoch(self.epoch()))
                .setMaxWaitMs(settings.waitMaxMs())
                .setMinBytes(settings.minBytes())
                .setMaxBytes(settings.responseMaxBytes())
                .setSessionId(sessionId)
                .setSessionEpoch(sessionEpoch);
        boolean full = sessionEpoch == 0;
        Map<Uuid, FetchRequestData.FetchTopic> topics = new LinkedHashMap<>();
        for (Following following : full ? inTurn() : moved) {
            FetchRequestData.FetchPartition position = following.position(settings.partitionMaxBytes());
            if (!position.equals(sent.put(following, position)) || full) {
                topics.computeIfAbsent(
                                following.partition().id().topicId(),
                                id -> new FetchRequestData.FetchTopic().setTopicId(id))
                        .partitions()
                        .add(position);
            }
        }
        request.topics().addAll(topics.values());
        if (!full && !forgotten.isEmpty()) {
            Multimaps.index(forgotten, PartitionId::topicId)
                    .asMap()
                    .forEach((id, partitions) -> request.forgottenTopicsData()
                            .add(new FetchRequestData.ForgottenTopic()
                                    .setTopicId(id)
                                    .setPartitions(partitions.stream()
                                            .map(PartitionId::index)
                                            .toList())));
        }
        moved.clear();
        forgotten.clear();
        return request;
    }

    /** Without a session the leader serves them in this order, so another goes first each time. */
    private Collection<Following> inTurn() {
        PartitionId first = wanted.keySet().iterator().next();
        wanted.put(first, wanted.remove(first));
        return wanted.values();
    }
}
