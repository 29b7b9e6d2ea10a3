package io.klamm.group.classic;

import io.klamm.coordinator.machine.Reply;
import io.klamm.coordinator.machine.Turn;
import io.klamm.group.records.GroupRecord;
import io.klamm.group.state.Group;
import io.klamm.group.state.Membership;
import java.util.List;
import org.apache.kafka.common.message.LeaveGroupRequestData.MemberIdentity;
import org.apache.kafka.common.message.SyncGroupRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** A group as the classic protocol's requests see it. Groups of both types serve them. */
public interface ClassicHost extends Membership {
    static ClassicHost of(Group group) {
        return (ClassicHost) group.membership();
    }

    void join(JoinRequest request, Reply<JoinResult> reply, Turn<GroupRecord> turn);

    void sync(SyncGroupRequestData request, Reply<SyncResult> reply, Turn<GroupRecord> turn);

    Errors heartbeat(String memberId, @Nullable String instanceId, int generation, Turn<GroupRecord> turn);

    /** Returns an error for each of {@code leavers}. */
    List<Errors> leave(List<MemberIdentity> leavers, Turn<GroupRecord> turn);
}
