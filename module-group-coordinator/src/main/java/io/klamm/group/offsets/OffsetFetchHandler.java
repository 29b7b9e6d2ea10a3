package io.klamm.group.offsets;

import static java.util.Objects.requireNonNull;
import static org.apache.kafka.common.protocol.ApiKeys.OFFSET_FETCH;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Access;
import io.klamm.group.state.Group;
import io.klamm.group.state.Groups;
import io.klamm.group.state.ReplyRoom;
import io.klamm.group.state.ReplyRoom.Claim;
import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.OffsetFetchRequestData;
import org.apache.kafka.common.message.OffsetFetchRequestData.OffsetFetchRequestGroup;
import org.apache.kafka.common.message.OffsetFetchResponseData;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponseGroup;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponsePartition;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponseTopic;
import org.apache.kafka.common.message.OffsetFetchResponseData.OffsetFetchResponseTopics;
import org.apache.kafka.common.protocol.Errors;

/** Reads committed offsets. A partition without one, in a group that exists or not, has offset -1 and no error. */
@Serves(api = OFFSET_FETCH, minVersion = 0, maxVersion = 10)
public final class OffsetFetchHandler implements ApiHandler<OffsetFetchRequestData, OffsetFetchResponseData> {
    private static final short FIRST_WITH_GROUP_ERROR = 2;
    private static final short FIRST_BATCHED_VERSION = 8;
    private static final short FIRST_WITH_TOPIC_IDS = 10;

    private final Groups groups;
    private final ReplyRoom room;

    @Inject
    OffsetFetchHandler(Groups groups, ReplyRoom room) {
        this.groups = groups;
        this.room = room;
    }

    @Override
    public CompletionStage<OffsetFetchResponseData> handle(Caller caller, OffsetFetchRequestData request) {
        short version = caller.apiVersion();
        return room.during(
                caller,
                named(request),
                error -> refuseAll(request, error, version),
                claim -> fetch(request, caller.access(), version, claim));
    }

    /** Of the request's two forms, one is empty. */
    private static long named(OffsetFetchRequestData request) {
        long named = request.groups().size();
        if (request.topics() != null) {
            named += request.topics().stream()
                    .mapToLong(topic -> 1L + topic.partitionIndexes().size())
                    .sum();
        }
        for (OffsetFetchRequestGroup group : request.groups()) {
            if (group.topics() != null) {
                named += group.topics().stream()
                        .mapToLong(topic -> 1L + topic.partitionIndexes().size())
                        .sum();
            }
        }
        return named;
    }

    /** It builds no queries, since it runs where there is no room for them. */
    private static OffsetFetchResponseData refuseAll(OffsetFetchRequestData request, Errors error, short version) {
        OffsetFetchResponseData response = new OffsetFetchResponseData();
        if (version >= FIRST_BATCHED_VERSION) {
            return response.setGroups(request.groups().stream()
                    .map(OffsetFetchRequestGroup::groupId)
                    .distinct()
                    .map(groupId ->
                            new OffsetFetchResponseGroup().setGroupId(groupId).setErrorCode(error.code()))
                    .toList());
        }
        if (version >= FIRST_WITH_GROUP_ERROR || request.topics() == null) {
            return response.setErrorCode(error.code());
        }
        return response.setTopics(request.topics().stream()
                .map(topic -> new OffsetFetchResponseTopic()
                        .setName(topic.name())
                        .setPartitions(topic.partitionIndexes().stream()
                                .map(index -> new OffsetFetchResponsePartition()
                                        .setPartitionIndex(index)
                                        .setCommittedOffset(OffsetQuery.NO_OFFSET)
                                        .setErrorCode(error.code()))
                                .toList()))
                .toList());
    }

    private CompletionStage<OffsetFetchResponseData> fetch(
            OffsetFetchRequestData request, Access access, short version, Claim claim) {
        boolean batched = version >= FIRST_BATCHED_VERSION;
        Map<String, OffsetQuery> queries =
                batched ? queries(request, version) : Map.of(request.groupId(), query(request));
        return groups.coordinator()
                .callAllowed(
                        queries.keySet(),
                        groupId -> access.mayOnGroup(AclOperation.DESCRIBE, groupId),
                        Errors.GROUP_AUTHORIZATION_FAILED,
                        (groupId, error) -> refusal(groupId, requireNonNull(queries.get(groupId)), error, version),
                        (shard, turn, groupId) -> {
                            OffsetQuery query = requireNonNull(queries.get(groupId));
                            Group group = shard.find(groupId);
                            Errors admission = query.admission(group);
                            if (admission != Errors.NONE) {
                                return refusal(groupId, query, admission, version);
                            }
                            List<OffsetFetchResponseTopics> topics = query.answer(group, shard.image(), access);
                            return claim.take(sizeBytes(topics))
                                    ? new OffsetFetchResponseGroup()
                                            .setGroupId(groupId)
                                            .setTopics(topics)
                                    : refusal(groupId, query, Claim.REFUSAL, version);
                        })
                .thenApply(answers ->
                        batched ? new OffsetFetchResponseData().setGroups(answers) : unbatched(answers.get(0)));
    }

    private static long sizeBytes(List<OffsetFetchResponseTopics> topics) {
        long bytes = 0;
        for (OffsetFetchResponseTopics topic : topics) {
            bytes += ReplyRoom.entryBytes(topic.name());
            bytes += topic.partitions().stream()
                    .mapToLong(partition -> ReplyRoom.entryBytes(partition.metadata()))
                    .sum();
        }
        return bytes;
    }

    private static Map<String, OffsetQuery> queries(OffsetFetchRequestData request, short version) {
        Map<String, OffsetQuery> queries = new LinkedHashMap<>();
        for (OffsetFetchRequestGroup group : request.groups()) {
            OffsetQuery query = queries.computeIfAbsent(
                    group.groupId(), id -> new OffsetQuery(version >= FIRST_WITH_TOPIC_IDS, request.requireStable()));
            query.askedBy(group.memberId(), group.memberEpoch());
            if (group.topics() == null) {
                query.addAll();
            } else {
                group.topics().forEach(topic -> query.add(topic.name(), topic.topicId(), topic.partitionIndexes()));
            }
        }
        return queries;
    }

    private static OffsetQuery query(OffsetFetchRequestData request) {
        OffsetQuery query = new OffsetQuery(/* byTopicId= */ false, request.requireStable());
        if (request.topics() == null) {
            query.addAll();
        } else {
            request.topics().forEach(topic -> query.add(topic.name(), Uuid.ZERO_UUID, topic.partitionIndexes()));
        }
        return query;
    }

    /** Where the reply has no error of its own, the client would take a silent refusal for "nothing committed". */
    private static OffsetFetchResponseGroup refusal(String groupId, OffsetQuery query, Errors error, short version) {
        return new OffsetFetchResponseGroup()
                .setGroupId(groupId)
                .setErrorCode(error.code())
                .setTopics(version < FIRST_WITH_GROUP_ERROR ? query.refuse(error) : List.of());
    }

    private static OffsetFetchResponseData unbatched(OffsetFetchResponseGroup group) {
        return new OffsetFetchResponseData()
                .setErrorCode(group.errorCode())
                .setTopics(group.topics().stream()
                        .map(OffsetFetchHandler::unbatchedTopic)
                        .toList());
    }

    private static OffsetFetchResponseTopic unbatchedTopic(OffsetFetchResponseTopics topic) {
        return new OffsetFetchResponseTopic()
                .setName(topic.name())
                .setPartitions(topic.partitions().stream()
                        .map(partition -> new OffsetFetchResponsePartition()
                                .setPartitionIndex(partition.partitionIndex())
                                .setCommittedOffset(partition.committedOffset())
                                .setCommittedLeaderEpoch(partition.committedLeaderEpoch())
                                .setMetadata(partition.metadata())
                                .setErrorCode(partition.errorCode()))
                        .toList());
    }
}
