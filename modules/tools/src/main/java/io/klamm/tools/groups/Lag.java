package io.klamm.tools.groups;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.klamm.tools.frame.Partitions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** How far a group is in a partition that it reads, or has an offset for. What is not known is null. */
record Lag(
        String group,
        String topic,
        int partition,
        @Nullable Integer leaderEpoch,
        @Nullable Long currentOffset,
        @Nullable Long logEndOffset,
        @Nullable Long lag,
        @Nullable String consumerId,
        @Nullable String host,
        @Nullable String clientId) {

    /** Takes one round of requests for all groups. */
    static List<Lag> of(Admin admin, List<ConsumerGroupDescription> groups)
            throws ExecutionException, InterruptedException {
        Map<String, Map<TopicPartition, OffsetAndMetadata>> committed = committed(
                admin, groups.stream().map(ConsumerGroupDescription::groupId).toList());
        Set<TopicPartition> all = new HashSet<>();
        groups.forEach(group -> all.addAll(owners(group).keySet()));
        committed.values().forEach(offsets -> all.addAll(offsets.keySet()));
        Map<TopicPartition, Long> ends = Partitions.ofTopics(
                        admin, all.stream().map(TopicPartition::topic).toList())
                .offsets(all, OffsetSpec.latest());

        List<Lag> lags = new ArrayList<>();
        for (ConsumerGroupDescription group : groups) {
            Map<TopicPartition, MemberDescription> owners = owners(group);
            Map<TopicPartition, OffsetAndMetadata> offsets = committed.getOrDefault(group.groupId(), Map.of());
            Sets.union(owners.keySet(), offsets.keySet()).stream()
                    .sorted(Partitions.IN_ORDER)
                    .map(partition -> of(
                            group.groupId(),
                            partition,
                            offsets.get(partition),
                            ends.get(partition),
                            owners.get(partition)))
                    .forEach(lags::add);
        }
        return lags;
    }

    static Map<String, Map<TopicPartition, OffsetAndMetadata>> committed(Admin admin, Collection<String> groups)
            throws ExecutionException, InterruptedException {
        Map<String, Map<TopicPartition, OffsetAndMetadata>> byGroup = admin.listConsumerGroupOffsets(
                        Maps.toMap(groups, group -> new ListConsumerGroupOffsetsSpec()))
                .all()
                .get();
        return Maps.transformValues(byGroup, offsets -> Maps.filterValues(offsets, Objects::nonNull));
    }

    private static Map<TopicPartition, MemberDescription> owners(ConsumerGroupDescription group) {
        Map<TopicPartition, MemberDescription> owners = new HashMap<>();
        group.members()
                .forEach(member ->
                        member.assignment().topicPartitions().forEach(partition -> owners.put(partition, member)));
        return owners;
    }

    private static Lag of(
            String group,
            TopicPartition partition,
            @Nullable OffsetAndMetadata commit,
            @Nullable Long end,
            @Nullable MemberDescription owner) {
        return new Lag(
                group,
                partition.topic(),
                partition.partition(),
                commit == null ? null : commit.leaderEpoch().orElse(null),
                commit == null ? null : commit.offset(),
                end,
                commit == null || end == null ? null : end - commit.offset(),
                owner == null ? null : owner.consumerId(),
                owner == null ? null : owner.host(),
                owner == null ? null : owner.clientId());
    }
}
