package io.klamm.controller.cluster;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.primitives.Ints;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.metadata.Candidates;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.admin.ItemLimit;
import jakarta.inject.Inject;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.message.DescribeTopicPartitionsRequestData;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData.DescribeTopicPartitionsResponsePartition;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData.DescribeTopicPartitionsResponseTopic;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;

/** Describes topics in the order of their names, a page at a time, with the replicas that may lead. */
@Serves(api = ApiKeys.DESCRIBE_TOPIC_PARTITIONS, minVersion = 0, maxVersion = 0)
public final class DescribeTopicPartitionsHandler
        implements ApiHandler<DescribeTopicPartitionsRequestData, DescribeTopicPartitionsResponseData> {
    private static final int MAX_PARTITIONS = 2_000;

    private final Images images;

    @Inject
    DescribeTopicPartitionsHandler(Images images) {
        this.images = images;
    }

    @Override
    public CompletionStage<DescribeTopicPartitionsResponseData> handle(
            Caller caller, DescribeTopicPartitionsRequestData request) {
        ClusterImage image = images.current();
        DescribeTopicPartitionsResponseData reply = new DescribeTopicPartitionsResponseData();
        if (ItemLimit.refuses(caller, request.topics().size(), image)) {
            return completedFuture(reply);
        }
        NavigableSet<String> names = new TreeSet<>();
        request.topics().forEach(topic -> names.add(topic.name()));
        DescribeTopicPartitionsRequestData.Cursor from = request.cursor();
        if (from != null && (from.partitionIndex() < 0 || !(names.isEmpty() || names.contains(from.topicName())))) {
            names.forEach(name -> reply.topics().add(failed(name, Errors.INVALID_REQUEST)));
            return completedFuture(reply);
        }
        if (names.isEmpty()) {
            image.topics().stream()
                    .map(TopicImage::name)
                    .filter(caller.access()::seesTopic)
                    .forEach(names::add);
        }
        int room = Ints.constrainToRange(request.responsePartitionLimit(), 1, MAX_PARTITIONS);
        for (String name : from == null ? names : names.tailSet(from.topicName())) {
            if (!caller.access().mayOnTopic(AclOperation.DESCRIBE, name)) {
                reply.topics().add(failed(name, Errors.TOPIC_AUTHORIZATION_FAILED));
                continue;
            }
            TopicImage topic = image.topic(name);
            if (topic == null) {
                reply.topics()
                        .add(failed(
                                        name,
                                        Topic.isValid(name)
                                                ? Errors.UNKNOWN_TOPIC_OR_PARTITION
                                                : Errors.INVALID_TOPIC_EXCEPTION)
                                .setTopicAuthorizedOperations(caller.access().operationsOn(ResourceType.TOPIC, name)));
                continue;
            }
            int count = topic.partitions().size();
            int first = from != null && name.equals(from.topicName()) ? Math.min(from.partitionIndex(), count) : 0;
            int end = Math.min(count, first + room);
            if (room > 0) {
                reply.topics().add(describe(topic, topic.partitions().subList(first, end), image, caller));
            }
            if (end < count) {
                reply.setNextCursor(new DescribeTopicPartitionsResponseData.Cursor()
                        .setTopicName(name)
                        .setPartitionIndex(end));
                break;
            }
            room -= end - first;
        }
        return completedFuture(reply);
    }

    private static DescribeTopicPartitionsResponseTopic failed(String name, Errors error) {
        return new DescribeTopicPartitionsResponseTopic().setName(name).setErrorCode(error.code());
    }

    private static DescribeTopicPartitionsResponseTopic describe(
            TopicImage topic, List<PartitionImage> page, ClusterImage image, Caller caller) {
        DescribeTopicPartitionsResponseTopic described = new DescribeTopicPartitionsResponseTopic()
                .setName(topic.name())
                .setTopicId(topic.id())
                .setIsInternal(Topic.isInternal(topic.name()))
                .setTopicAuthorizedOperations(caller.access().operationsOn(ResourceType.TOPIC, topic.name()));
        for (PartitionImage partition : page) {
            Reachable reachable = Reachable.of(topic, partition, image, caller.listenerName());
            Candidates candidates = partition.candidates();
            // Without a leader nobody is in sync, and those who were last may lead.
            Candidates shown =
                    partition.leader() == PartitionImage.NO_LEADER ? candidates.withIsr(List.of(), 1) : candidates;
            described
                    .partitions()
                    .add(new DescribeTopicPartitionsResponsePartition()
                            .setPartitionIndex(partition.index())
                            .setLeaderId(reachable.leader())
                            .setLeaderEpoch(partition.leaderEpoch())
                            .setReplicaNodes(partition.replicas())
                            .setIsrNodes(shown.isr())
                            .setEligibleLeaderReplicas(shown.eligible())
                            .setLastKnownElr(shown.doubted())
                            .setOfflineReplicas(reachable.offline()));
        }
        return described;
    }
}
