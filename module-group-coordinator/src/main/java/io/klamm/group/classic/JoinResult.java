package io.klamm.group.classic;

import java.util.List;
import org.apache.kafka.common.message.JoinGroupResponseData.JoinGroupResponseMember;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a join, for any version.
 *
 * @param members empty unless the answer is for the leader
 */
public record JoinResult(
        Errors error,
        String memberId,
        int generation,
        @Nullable String protocolType,
        @Nullable String protocol,
        String leaderId,
        List<JoinGroupResponseMember> members,
        boolean skipAssignment) {

    public static JoinResult refused(Errors error, String memberId) {
        return new JoinResult(error, memberId, -1, null, null, "", List.of(), false);
    }

    JoinResult skippingAssignment() {
        return new JoinResult(error, memberId, generation, protocolType, protocol, leaderId, members, true);
    }

    JoinResult asFollowerOf(String otherId) {
        return new JoinResult(error, memberId, generation, protocolType, protocol, otherId, List.of(), false);
    }
}
