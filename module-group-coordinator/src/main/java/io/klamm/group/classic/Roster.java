package io.klamm.group.classic;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.klamm.coordinator.machine.Reply;
import io.klamm.group.records.ClassicSnapshot.Profile;
import io.klamm.group.records.ClassicSnapshot.Seat;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * A classic group's members, oldest first, with the counts that let one join cost the same in a group of any size. They
 * always have a protocol in common. The shard's thread owns it.
 */
final class Roster {
    private final Map<String, Member> byId = new LinkedHashMap<>();
    private final Map<String, Member> byInstanceId = new HashMap<>();
    private final Multiset<String> supporters = HashMultiset.create();
    private int joined;
    private long sizeBytes;

    @Nullable
    Member get(@Nullable String memberId) {
        return byId.get(memberId);
    }

    @Nullable
    Member getInstance(@Nullable String instanceId) {
        return byInstanceId.get(instanceId);
    }

    /** A copy, so that members may be removed on the way. */
    List<Member> members() {
        return List.copyOf(byId.values());
    }

    int size() {
        return byId.size();
    }

    boolean isEmpty() {
        return byId.isEmpty();
    }

    /** How many are parked in JoinGroup. */
    int joined() {
        return joined;
    }

    long sizeBytes() {
        return sizeBytes;
    }

    /** {@code NONE} if the ids name a member; an instance id that another member holds by now fences the sender. */
    Errors identify(String memberId, @Nullable String instanceId) {
        Member member = instanceId == null ? get(memberId) : getInstance(instanceId);
        if (member == null) {
            return Errors.UNKNOWN_MEMBER_ID;
        }
        return member.id().equals(memberId) ? Errors.NONE : Errors.FENCED_INSTANCE_ID;
    }

    Member add(Profile profile, Protocols protocols) {
        Member member = new Member(profile, protocols);
        checkState(byId.put(member.id(), member) == null, "%s is in the group already", member.id());
        if (member.isStatic()) {
            byInstanceId.put(profile.instanceId(), member);
        }
        count(member);
        return member;
    }

    /** Whatever the member has parked is refused with {@code error}. */
    void remove(Member member, Errors error) {
        answerJoin(member, JoinResult.refused(error, ""));
        member.answerSync(SyncResult.refused(error));
        byId.remove(member.id());
        byInstanceId.remove(member.profile.instanceId(), member);
        discount(member);
    }

    /** The ids in {@code profile} must be the member's own. */
    void update(Member member, Profile profile, Protocols protocols) {
        discount(member);
        member.profile = profile;
        member.protocols = protocols;
        count(member);
    }

    void assign(Member member, Bytes assignment) {
        sizeBytes += assignment.get().length - member.assignment.get().length;
        member.assignment = assignment;
    }

    /** A join that the member had parked before, on a connection that it has given up, is told to try again. */
    void parkJoin(Member member, Reply<JoinResult> reply) {
        answerJoin(member, JoinResult.refused(Errors.REBALANCE_IN_PROGRESS, member.id()));
        member.parkedJoin = reply;
        joined++;
    }

    /** Does nothing unless a join is parked. */
    void answerJoin(Member member, JoinResult result) {
        if (member.parkedJoin != null) {
            member.parkedJoin.send(result);
            member.parkedJoin = null;
            joined--;
        }
    }

    /** Whether the members would still have a protocol in common if {@code protocols} came, in place of {@code old}. */
    boolean accepts(Protocols protocols, @Nullable Member old) {
        int others = old == null ? size() : size() - 1;
        return protocols.names().stream()
                .anyMatch(name -> supporters.count(name) - (old != null && old.protocols.has(name) ? 1 : 0) == others);
    }

    /** Each member votes for its favourite of the common protocols. In a tie, the older member has its way. */
    String electProtocol() {
        Multiset<String> votes = LinkedHashMultiset.create();
        for (Member member : byId.values()) {
            votes.add(member.protocols.names().stream()
                    .filter(name -> supporters.count(name) == size())
                    .findFirst()
                    .orElseThrow());
        }
        return Collections.max(votes.elementSet(), Comparator.comparingInt(votes::count));
    }

    int longestRebalanceTimeoutMs() {
        return byId.values().stream()
                .mapToInt(member -> member.profile.rebalanceTimeoutMs())
                .max()
                .orElse(0);
    }

    /**
     * Makes the members those of a stored group. One that is as its seat describes it keeps what is not stored: its
     * session, its parked requests and its other protocols.
     */
    void replay(List<Seat> seats, String protocol) {
        Set<String> seated =
                seats.stream().map(seat -> seat.profile().memberId()).collect(Collectors.toSet());
        for (Member member : members()) {
            if (!seated.contains(member.id())) {
                remove(member, Errors.UNKNOWN_MEMBER_ID);
            }
        }
        for (Seat seat : seats) {
            Member member = get(seat.profile().memberId());
            if (member != null && !matches(member, seat, protocol)) {
                remove(member, Errors.UNKNOWN_MEMBER_ID);
                member = null;
            }
            if (member == null) {
                member = add(seat.profile(), Protocols.only(protocol, seat.subscription()));
            }
            assign(member, seat.assignment());
        }
    }

    private static boolean matches(Member member, Seat seat, String protocol) {
        return member.profile.equals(seat.profile())
                && member.protocols.has(protocol)
                && member.protocols.metadata(protocol).equals(seat.subscription());
    }

    private void count(Member member) {
        supporters.addAll(member.protocols.names());
        sizeBytes += member.sizeBytes();
    }

    private void discount(Member member) {
        member.protocols.names().forEach(supporters::remove);
        sizeBytes -= member.sizeBytes();
    }
}
