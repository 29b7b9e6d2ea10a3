package io.klamm.group.offsets;

import io.klamm.core.security.Access;
import io.klamm.group.records.CommittedOffset;
import io.klamm.group.state.Group;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.TopicImage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponsePartitions;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponseTopics;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * What one OffsetFetch asks of one group, with each partition once however often it is named. The event loop fills it,
 * and then the shard's thread reads it.
 */
final class OffsetQuery {
    static final long NO_OFFSET = -1;

    /** As the request names it: one of the two is blank. */
    private record Named(String name, Uuid id) {}

    private final Map<Named, Set<Integer>> partitionsByTopic = new LinkedHashMap<>();
    private final boolean byTopicId;
    private final boolean onlyStable;
    private boolean wantsAll;
    private @Nullable String memberId;
    private int memberEpoch = -1;

    /** With {@code onlyStable}, an offset that an open transaction may change is refused (KIP-447). */
    OffsetQuery(boolean byTopicId, boolean onlyStable) {
        this.onlyStable = onlyStable;
        this.byTopicId = byTopicId;
    }

    void add(String name, Uuid id, List<Integer> partitions) {
        partitionsByTopic
                .computeIfAbsent(new Named(name, id), topic -> new LinkedHashSet<>())
                .addAll(partitions);
    }

    void askedBy(@Nullable String memberId, int memberEpoch) {
        this.memberId = memberId;
        this.memberEpoch = memberEpoch;
    }

    Errors admission(@Nullable Group group) {
        return group == null ? Errors.NONE : group.membership().admitFetch(memberId, memberEpoch);
    }

    void addAll() {
        wantsAll = true;
    }

    List<OffsetFetchResponseTopics> answer(@Nullable Group group, ClusterImage image, Access access) {
        if (wantsAll) {
            return group == null ? List.of() : everything(group, image, access);
        }
        List<OffsetFetchResponseTopics> topics = new ArrayList<>();
        partitionsByTopic.forEach((named, partitions) -> {
            TopicImage topic = byTopicId ? image.topic(named.id()) : image.topic(named.name());
            if (byTopicId && topic == null) {
                topics.add(failed(named, partitions, Errors.UNKNOWN_TOPIC_ID));
                return;
            }
            String name = topic == null ? named.name() : topic.name();
            Errors denial = access.objectionOnTopic(AclOperation.DESCRIBE, name, byTopicId);
            if (denial != Errors.NONE) {
                topics.add(failed(named, partitions, denial));
                return;
            }
            OffsetFetchResponseTopics answer = blank(named);
            for (int partition : partitions) {
                CommittedOffset offset = group == null ? null : group.offsets().get(name, partition);
                boolean counts = offset != null && counts(offset, topic, image);
                answer.partitions().add(unlessStaged(group, name, entry(partition, counts ? offset : null)));
            }
            topics.add(answer);
        });
        return topics;
    }

    /** Each partition that was named, with {@code error}. */
    List<OffsetFetchResponseTopics> refuse(Errors error) {
        List<OffsetFetchResponseTopics> topics = new ArrayList<>();
        partitionsByTopic.forEach((named, partitions) -> topics.add(failed(named, partitions, error)));
        return topics;
    }

    /** Topics that do not exist are left out, since tools would go on to ask for their end offsets. */
    private List<OffsetFetchResponseTopics> everything(Group group, ClusterImage image, Access access) {
        List<OffsetFetchResponseTopics> topics = new ArrayList<>();
        for (String name : group.offsets().topics()) {
            TopicImage topic = image.topic(name);
            if (topic == null || !access.seesTopic(name)) {
                continue;
            }
            OffsetFetchResponseTopics answer = blank(new Named(name, topic.id()));
            group.offsets().inTopic(name).forEach((partition, offset) -> {
                if (offset.mayBelongTo(topic.id())) {
                    answer.partitions().add(unlessStaged(group, name, entry(partition, offset)));
                }
            });
            if (!answer.partitions().isEmpty()) {
                topics.add(answer);
            }
        }
        return topics;
    }

    /**
     * A namesake's offset never counts, even before it is dropped. That of a topic which this broker has merely not
     * heard of yet does, or the consumer would take itself for new and skip records.
     */
    private static boolean counts(CommittedOffset offset, @Nullable TopicImage topic, ClusterImage image) {
        return topic == null ? !image.wasDeleted(offset.topicId()) : offset.mayBelongTo(topic.id());
    }

    private OffsetFetchResponsePartitions unlessStaged(
            @Nullable Group group, String topic, OffsetFetchResponsePartitions entry) {
        return onlyStable && group != null && group.offsets().isStaged(topic, entry.partitionIndex())
                ? entry(entry.partitionIndex(), null).setErrorCode(Errors.UNSTABLE_OFFSET_COMMIT.code())
                : entry;
    }

    private static OffsetFetchResponseTopics failed(Named named, Set<Integer> partitions, Errors error) {
        OffsetFetchResponseTopics answer = blank(named);
        partitions.forEach(
                partition -> answer.partitions().add(entry(partition, null).setErrorCode(error.code())));
        return answer;
    }

    private static OffsetFetchResponseTopics blank(Named named) {
        return new OffsetFetchResponseTopics().setName(named.name()).setTopicId(named.id());
    }

    private static OffsetFetchResponsePartitions entry(int partition, @Nullable CommittedOffset offset) {
        OffsetFetchResponsePartitions entry = new OffsetFetchResponsePartitions().setPartitionIndex(partition);
        return offset == null
                ? entry.setCommittedOffset(NO_OFFSET)
                : entry.setCommittedOffset(offset.offset())
                        .setCommittedLeaderEpoch(offset.leaderEpoch())
                        .setMetadata(offset.metadata());
    }
}
