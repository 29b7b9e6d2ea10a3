package io.klamm.group.offsets;

import static java.util.concurrent.CompletableFuture.completedStage;
import static org.apache.kafka.common.protocol.ApiKeys.OFFSET_DELETE;

import io.klamm.coordinator.machine.Turn;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Access;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.state.Group;
import io.klamm.group.state.Groups;
import io.klamm.group.state.ReplyRoom;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.TopicImage;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.OffsetDeleteRequestData;
import org.apache.kafka.common.message.OffsetDeleteRequestData.OffsetDeleteRequestTopic;
import org.apache.kafka.common.message.OffsetDeleteResponseData;
import org.apache.kafka.common.message.OffsetDeleteResponseData.OffsetDeleteResponsePartition;
import org.apache.kafka.common.message.OffsetDeleteResponseData.OffsetDeleteResponseTopic;
import org.apache.kafka.common.protocol.Errors;

/** Deletes a group's offsets for topics that none of its members reads (KIP-496). */
@Serves(api = OFFSET_DELETE, minVersion = 0, maxVersion = 0)
public final class OffsetDeleteHandler implements ApiHandler<OffsetDeleteRequestData, OffsetDeleteResponseData> {
    private final Groups groups;
    private final ReplyRoom room;

    @Inject
    OffsetDeleteHandler(Groups groups, ReplyRoom room) {
        this.groups = groups;
        this.room = room;
    }

    @Override
    public CompletionStage<OffsetDeleteResponseData> handle(Caller caller, OffsetDeleteRequestData request) {
        if (!caller.access().mayOnGroup(AclOperation.DELETE, request.groupId())) {
            return completedStage(refusal(Errors.GROUP_AUTHORIZATION_FAILED));
        }
        if (request.groupId().isEmpty()) {
            return completedStage(refusal(Errors.INVALID_GROUP_ID));
        }
        long named = request.topics().stream()
                .mapToLong(topic -> 1L + topic.partitions().size())
                .sum();
        return room.admit(caller, named, OffsetDeleteHandler::refusal, () -> submit(request, caller.access()));
    }

    private CompletionStage<OffsetDeleteResponseData> submit(OffsetDeleteRequestData request, Access access) {
        Map<String, Set<Integer>> named = new LinkedHashMap<>();
        for (OffsetDeleteRequestTopic topic : request.topics()) {
            Set<Integer> partitions = named.computeIfAbsent(topic.name(), name -> new LinkedHashSet<>());
            topic.partitions().forEach(partition -> partitions.add(partition.partitionIndex()));
        }
        return groups.coordinator()
                .submit(
                        request.groupId(),
                        OffsetDeleteHandler::refusal,
                        (shard, turn, reply) -> shard.visit(
                                request.groupId(),
                                turn,
                                group -> reply.send(delete(group, named, access, shard.image(), turn))));
    }

    private static OffsetDeleteResponseData delete(
            Group group, Map<String, Set<Integer>> named, Access access, ClusterImage image, Turn<GroupRecord> turn) {
        if (!group.exists()) {
            return refusal(Errors.GROUP_ID_NOT_FOUND);
        }
        Set<String> subscribed = group.membership().subscribedAmong(named.keySet());
        if (subscribed == null) {
            return refusal(Errors.NON_EMPTY_GROUP);
        }
        OffsetDeleteResponseData response = new OffsetDeleteResponseData();
        List<GroupRecord> tombstones = new ArrayList<>();
        named.forEach((name, partitions) -> {
            boolean allowed = access.mayOnTopic(AclOperation.READ, name);
            TopicImage topic = image.topic(name);
            OffsetDeleteResponseTopic answer = new OffsetDeleteResponseTopic().setName(name);
            for (int partition : partitions) {
                Errors error = Errors.NONE;
                if (!allowed) {
                    error = Errors.TOPIC_AUTHORIZATION_FAILED;
                } else if (topic == null || topic.partition(partition) == null) {
                    error = Errors.UNKNOWN_TOPIC_OR_PARTITION;
                } else if (subscribed.contains(name)) {
                    error = Errors.GROUP_SUBSCRIBED_TO_TOPIC;
                } else if (group.offsets().get(name, partition) != null) {
                    tombstones.add(new GroupRecord.Offset(group.id(), name, partition, null));
                }
                answer.partitions()
                        .add(new OffsetDeleteResponsePartition()
                                .setPartitionIndex(partition)
                                .setErrorCode(error.code()));
            }
            response.topics().add(answer);
        });
        Errors error = turn.writeInParts(tombstones);
        return error == Errors.NONE ? response : refusal(error);
    }

    private static OffsetDeleteResponseData refusal(Errors error) {
        return new OffsetDeleteResponseData().setErrorCode(error.code());
    }
}
