package io.klamm.group.classic;

import static org.apache.kafka.common.GroupState.PREPARING_REBALANCE;
import static org.apache.kafka.common.GroupState.STABLE;

import io.klamm.coordinator.machine.Reply;
import io.klamm.coordinator.machine.Turn;
import io.klamm.group.classic.ClassicRules.Trouble;
import io.klamm.group.records.ClassicSnapshot.Seat;
import io.klamm.group.records.GroupRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/** SyncGroup: the leader hands in the assignments, and each member waits for its own. */
final class Syncing {
    private Syncing() {}

    static void run(ClassicState group, SyncGroupRequestData request, Reply<SyncResult> reply, Turn<GroupRecord> turn) {
        Errors error = objection(group, request);
        if (error != Errors.NONE) {
            reply.send(SyncResult.refused(error));
            return;
        }
        Member member = group.member(request.memberId());
        member.owesSync = false;
        member.answerSync(SyncResult.refused(Errors.REBALANCE_IN_PROGRESS));
        member.parkedSync = reply;
        if (group.phase == STABLE) {
            answer(group, member, Errors.NONE, turn.nowMs());
        } else if (group.isLeader(member)) {
            assign(group, request, turn);
        }
    }

    private static Errors objection(ClassicState group, SyncGroupRequestData request) {
        Errors error = group.identify(request.memberId(), request.groupInstanceId(), request.generationId());
        if (error != Errors.NONE) {
            return error;
        }
        if (differs(request.protocolType(), group.protocolType) || differs(request.protocolName(), group.protocol)) {
            return Errors.INCONSISTENT_GROUP_PROTOCOL;
        }
        return group.phase == PREPARING_REBALANCE ? Errors.REBALANCE_IN_PROGRESS : Errors.NONE;
    }

    private static boolean differs(@Nullable String claimed, @Nullable String actual) {
        return claimed != null && !claimed.equals(actual);
    }

    /** A member that the leader left out gets an empty assignment, and one for a stranger is dropped. */
    private static void assign(ClassicState group, SyncGroupRequestData request, Turn<GroupRecord> turn) {
        Map<String, Bytes> assignments = new HashMap<>();
        request.assignments().forEach(given -> assignments.put(given.memberId(), Bytes.wrap(given.assignment())));
        List<Seat> seats = new ArrayList<>();
        long growthBytes = 0;
        for (Member member : group.roster.members()) {
            Bytes assignment = assignments.getOrDefault(member.id(), Member.NO_ASSIGNMENT);
            growthBytes += assignment.get().length - member.assignment.get().length;
            seats.add(new Seat(member.profile, member.protocols.metadata(group.electedProtocol()), assignment));
        }
        Errors error = group.rules.budget().admitsGrowth(group.id, growthBytes)
                ? store(group, group.leaderId, seats, turn)
                : Errors.UNKNOWN_SERVER_ERROR;
        for (Member member : group.roster.members()) {
            if (member.parkedSync != null) {
                answer(group, member, error, turn.nowMs());
            }
        }
        if (error != Errors.NONE) {
            Rebalance.require(group, request.memberId(), "its assignment could not be stored (" + error + ")", turn);
        }
    }

    /** Writes this generation, whose replay makes the group stable. The error is one for a member. */
    static Errors store(ClassicState group, @Nullable String leaderId, List<Seat> seats, Turn<GroupRecord> turn) {
        Errors error =
                turn.write(List.of(new GroupRecord.Classic(group.id, group.snapshot(leaderId, seats, turn.wallMs()))));
        if (error != Errors.MESSAGE_TOO_LARGE) {
            return error;
        }
        group.rules.explain(
                Trouble.GROUP_TOO_LARGE,
                group.id,
                "cannot be stored: the subscriptions and assignments of its " + seats.size() + " members exceed"
                        + " max.message.bytes of __consumer_offsets. Raise that, or set"
                        + " offsets.topic.compression.codec");
        // As in Kafka. Clients would retry any of the coordinator's own errors for ever.
        return Errors.UNKNOWN_SERVER_ERROR;
    }

    private static void answer(ClassicState group, Member member, Errors error, long nowMs) {
        member.answerSync(
                error == Errors.NONE
                        ? new SyncResult(Errors.NONE, group.protocolType, group.protocol, member.assignment)
                        : SyncResult.refused(error));
        group.heardFrom(member, nowMs);
    }
}
