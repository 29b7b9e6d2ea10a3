package io.klamm.group.consumer;

import com.google.common.collect.ImmutableMap;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.group.classic.JoinRequest;
import io.klamm.group.classic.Protocols;
import io.klamm.group.records.ByTopic;
import io.klamm.group.records.ClassicSnapshot.Profile;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.PartitionId;
import io.klamm.metadata.TopicImage;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.JoinGroupRequestData.JoinGroupRequestProtocol;
import org.apache.kafka.common.message.JoinGroupResponseData.JoinGroupResponseMember;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.message.SyncGroupRequestData.SyncGroupRequestAssignment;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.utils.Bytes;

/** A classic consumer, eager or cooperative, with Kafka's own layouts of subscriptions and assignments. */
final class SimulatedClassic extends SimulatedClient {
    private enum Next {
        JOIN,
        SYNC,
        HEARTBEAT,
        WAIT
    }

    private final boolean cooperative;
    private final Supplier<String> newId;
    private final IntConsumer onAssigning;
    private Next next = Next.JOIN;
    private boolean mustRejoin;
    private Set<PartitionId> told = Set.of();
    private List<JoinGroupResponseMember> followers = List.of();
    private ClusterImage assignedFrom;

    /** {@code onAssigning} is given each generation that this member assigns as its leader. */
    SimulatedClassic(
            SimulatedCoordinator coordinator,
            String instanceId,
            List<String> topics,
            boolean cooperative,
            Supplier<String> newId,
            IntConsumer onAssigning) {
        super(coordinator, instanceId, topics);
        this.cooperative = cooperative;
        this.newId = newId;
        this.onAssigning = onAssigning;
    }

    @Override
    void act(boolean losesReply) {
        owned.removeIf(partition -> coordinator.topics().topic(partition.topicId()) == null);
        boolean topicsChanged = assignedFrom != null && !assignedFrom.equals(coordinator.topics());
        if (next == Next.JOIN || (next == Next.HEARTBEAT && (mustRejoin || topicsChanged))) {
            join();
        } else if (next == Next.SYNC) {
            sync(losesReply);
        } else if (next == Next.HEARTBEAT) {
            proceed(coordinator.group.heartbeat(memberId, instanceId, epoch, coordinator), Next.HEARTBEAT);
        }
    }

    private void join() {
        owned.retainAll(cooperative ? told : Set.of());
        mustRejoin = false;
        assignedFrom = null;
        next = Next.WAIT;
        Protocols protocols =
                Protocols.of(List.of(new JoinGroupRequestProtocol().setName("p").setMetadata(subscription())));
        boolean isNew = memberId.isEmpty();
        Profile profile = new Profile(
                isNew ? newId.get() : memberId, instanceId, "c", "/h", REBALANCE_MS, SimulatedCoordinator.SESSION_MS);
        coordinator.group.join(
                new JoinRequest(profile, isNew, "consumer", protocols, true, true, null),
                result -> {
                    if (result.error() == Errors.NONE || result.error() == Errors.MEMBER_ID_REQUIRED) {
                        memberId = result.memberId();
                        epoch = result.generation();
                        followers = result.members();
                        // A leader that takes over a seat does not know what the last assignment was made from.
                        mustRejoin |= result.skipAssignment();
                    }
                    proceed(result.error(), Next.SYNC);
                },
                coordinator);
    }

    private void sync(boolean losesReply) {
        SyncGroupRequestData request = new SyncGroupRequestData()
                .setMemberId(memberId)
                .setGroupInstanceId(instanceId)
                .setGenerationId(epoch);
        if (!followers.isEmpty()) {
            assign(request);
        }
        next = Next.WAIT;
        coordinator.group.sync(
                request,
                result -> {
                    if (result.error() == Errors.NONE && !losesReply) {
                        told = ClassicBytes.readAssignment(result.assignment(), coordinator.topics());
                        owned.addAll(told);
                        // A static member that comes back with other topics is given what its last instance had.
                        mustRejoin |= !told.containsAll(owned);
                    }
                    proceed(losesReply ? Errors.NOT_COORDINATOR : result.error(), Next.HEARTBEAT);
                },
                coordinator);
    }

    /** Leaves a partition with its owner, and out of the assignment while an owner that does not want it has it. */
    private void assign(SyncGroupRequestData request) {
        onAssigning.accept(epoch);
        assignedFrom = coordinator.topics();
        List<ClassicBytes.Claim> claims = followers.stream()
                .map(follower -> ClassicBytes.readSubscription(
                        new Profile("", null, "", "", 0, 0),
                        new Protocols(ImmutableMap.of("p", Bytes.wrap(follower.metadata()))),
                        assignedFrom))
                .toList();
        List<Set<PartitionId>> shares =
                claims.stream().<Set<PartitionId>>map(claim -> new HashSet<>()).toList();
        for (TopicImage topic : assignedFrom.topics()) {
            int[] takers = IntStream.range(0, claims.size())
                    .filter(i -> claims.get(i).subscriber().topics().contains(topic.name()))
                    .toArray();
            for (int index = 0; index < topic.partitions().size() && takers.length > 0; index++) {
                PartitionId partition = new PartitionId(topic.id(), index);
                int taker = takers[index % takers.length];
                if (IntStream.range(0, claims.size())
                        .noneMatch(i -> i != taker && claims.get(i).owned().contains(partition))) {
                    shares.get(taker).add(partition);
                } else {
                    mustRejoin = true;
                }
            }
        }
        for (int i = 0; i < claims.size(); i++) {
            request.assignments()
                    .add(new SyncGroupRequestAssignment()
                            .setMemberId(followers.get(i).memberId())
                            .setAssignment(ClassicBytes.assignment(shares.get(i), assignedFrom)
                                    .get()));
        }
    }

    /** Version 1, which has the owned partitions in the layout of an assignment. */
    private byte[] subscription() {
        FieldWriter out = new FieldWriter(1).count(topics.size());
        topics.forEach(out::string);
        Map<Uuid, List<Integer>> byTopic = ByTopic.of(owned);
        out.count(0).count(byTopic.size());
        byTopic.forEach((id, indexes) ->
                out.string(coordinator.topics().topic(id).name()).int32s(indexes));
        return out.toBytes();
    }

    private void proceed(Errors error, Next onSuccess) {
        next = error == Errors.NONE ? onSuccess : Next.JOIN;
        if (error == Errors.UNKNOWN_MEMBER_ID || error == Errors.FENCED_INSTANCE_ID) {
            memberId = "";
            owned.clear();
        } else if (error == Errors.ILLEGAL_GENERATION) {
            owned.clear();
        }
    }

    @Override
    void subscribe(List<String> topics) {
        this.topics = topics;
        mustRejoin = true;
    }

    @Override
    void close() {
        if (instanceId == null) {
            coordinator.group.leave(List.of(new MemberIdentity().setMemberId(memberId)), coordinator);
        }
    }

    @Override
    void coordinatorMoved() {
        next = next == Next.WAIT ? Next.JOIN : next;
    }
}
