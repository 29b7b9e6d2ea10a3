package io.klamm.group.consumer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.klamm.config.GroupConfig;
import io.klamm.coordinator.machine.Turn;
import io.klamm.group.classic.JoinRequest;
import io.klamm.group.classic.JoinResult;
import io.klamm.group.classic.Subscriptions;
import io.klamm.group.classic.SyncResult;
import io.klamm.group.consumer.ConsumerRules.Trouble;
import io.klamm.group.records.ClassicSnapshot.Profile;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.state.Membership;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * Classic members of a consumer group. Each has rebalances of its own, with its epoch for a generation and no leader:
 * Heartbeat tells it to join when it has a step to take, JoinGroup takes the step, and SyncGroup tells it the outcome.
 */
record ClassicGuests(ConsumerState group, Turn<GroupRecord> turn) {
    JoinResult join(JoinRequest request) {
        Profile profile = request.profile();
        Member known =
                request.isNew() ? group.roster.getInstance(profile.instanceId()) : group.roster.get(profile.memberId());
        Errors error = objection(request, known);
        if (error != Errors.NONE) {
            return JoinResult.refused(error, request.sentId());
        }
        if (request.isNew() && request.mustConfirmId() && profile.instanceId() == null) {
            // Nobody waits for the holder of this id, so it need not be remembered.
            return JoinResult.refused(Errors.MEMBER_ID_REQUIRED, profile.memberId());
        }
        ClassicBytes.Claim claim;
        try {
            claim = ClassicBytes.readSubscription(profile, request.protocols(), group.rules.catalog());
        } catch (IllegalArgumentException malformed) {
            group.rules.explain(
                    Trouble.MEMBER_REFUSED,
                    group.id,
                    "refused a classic member's subscription: " + malformed.getMessage());
            return JoinResult.refused(Errors.INCONSISTENT_GROUP_PROTOCOL, request.sentId());
        }
        if (known == null && !request.isNew() && !claim.owned().isEmpty()) {
            // It was removed, and must not commit for those partitions as it gives them up.
            return JoinResult.refused(Errors.UNKNOWN_MEMBER_ID, request.sentId());
        }
        Refusal refusal =
                new Enrolment(group, known, profile.memberId(), claim.subscriber(), 0, request.reason()).run(turn);
        if (refusal != null) {
            return JoinResult.refused(refusal.error(), request.sentId());
        }
        Member member = group.roster.member(profile.memberId());
        group.targets.refresh(turn);
        refusal = HandOver.step(group, member, member.holding().epoch(), claim.owned(), turn);
        if (refusal != null) {
            return JoinResult.refused(refusal.error(), member.id);
        }
        member.deadlineMs = Membership.NEVER;
        group.startDeadline(member, turn.nowMs());
        String protocol =
                request.protocols().metadataByName().keySet().iterator().next();
        return new JoinResult(
                Errors.NONE,
                member.id,
                member.holding().epoch(),
                request.protocolType(),
                protocol,
                "",
                List.of(),
                false);
    }

    private Errors objection(JoinRequest request, @Nullable Member known) {
        Profile profile = request.profile();
        if (!request.isNew() && profile.instanceId() != null) {
            Errors error = group.roster.identify(profile.memberId(), profile.instanceId());
            if (error != Errors.NONE) {
                return error;
            }
        }
        if (!request.isNew()
                && known != null
                && (!known.isClassic() || !Objects.equals(known.subscriber().instanceId(), profile.instanceId()))) {
            return Errors.UNKNOWN_MEMBER_ID;
        }
        GroupConfig.ConsumerProtocol config = group.rules.config();
        if ((known == null || !known.isClassic()) && !config.upgrades() && !config.downgrades()) {
            group.rules.explain(
                    Trouble.MIGRATION,
                    group.id,
                    "refused a classic member: group.consumer.migration.policy is disabled");
            return Errors.INCONSISTENT_GROUP_PROTOCOL;
        }
        boolean fitsIn = request.protocolType().equals(Subscriptions.CONSUMER_PROTOCOL_TYPE)
                && group.roster.accepts(request.protocols().metadataByName().keySet(), known);
        return fitsIn ? Errors.NONE : Errors.INCONSISTENT_GROUP_PROTOCOL;
    }

    SyncResult sync(SyncGroupRequestData request) {
        Errors error = identify(request.memberId(), request.groupInstanceId(), request.generationId());
        if (error != Errors.NONE) {
            return SyncResult.refused(error);
        }
        Member member = group.roster.member(request.memberId());
        Set<String> protocols =
                requireNonNull(member.subscriber().classic()).protocols().keySet();
        String type = requireNonNullElse(request.protocolType(), Subscriptions.CONSUMER_PROTOCOL_TYPE);
        String protocol =
                requireNonNullElse(request.protocolName(), protocols.iterator().next());
        if (!type.equals(Subscriptions.CONSUMER_PROTOCOL_TYPE) || !protocols.contains(protocol)) {
            return SyncResult.refused(Errors.INCONSISTENT_GROUP_PROTOCOL);
        }
        group.heardFrom(member, turn.nowMs());
        member.deadlineMs = Membership.NEVER;
        return new SyncResult(
                Errors.NONE,
                type,
                protocol,
                ClassicBytes.assignment(member.holding().assigned().keySet(), group.rules.catalog()));
    }

    Errors heartbeat(String memberId, @Nullable String instanceId, int generation) {
        Errors error = identify(memberId, instanceId, generation);
        if (error != Errors.NONE) {
            return error;
        }
        Member member = group.roster.member(memberId);
        group.heardFrom(member, turn.nowMs());
        group.targets.refresh(turn);
        if (!HandOver.isDue(group, member)) {
            return Errors.NONE;
        }
        group.startDeadline(member, turn.nowMs());
        return Errors.REBALANCE_IN_PROGRESS;
    }

    private Errors identify(String memberId, @Nullable String instanceId, int generation) {
        Errors error = group.roster.identify(memberId, instanceId);
        if (error != Errors.NONE) {
            return error;
        }
        Member member = group.roster.member(memberId);
        if (!member.isClassic()) {
            return Errors.UNKNOWN_MEMBER_ID;
        }
        return generation == member.holding().epoch() ? Errors.NONE : Errors.ILLEGAL_GENERATION;
    }
}
