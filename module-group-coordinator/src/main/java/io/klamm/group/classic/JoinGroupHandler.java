package io.klamm.group.classic;

import static java.util.concurrent.CompletableFuture.completedStage;
import static org.apache.kafka.common.protocol.ApiKeys.JOIN_GROUP;

import io.klamm.config.GroupConfig;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.group.classic.ClassicRules.Trouble;
import io.klamm.group.records.ClassicSnapshot.Profile;
import io.klamm.group.state.ClientNames;
import io.klamm.group.state.Groups;
import jakarta.inject.Inject;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.JoinGroupRequestData;
import org.apache.kafka.common.message.JoinGroupResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Joins a classic group. The reply comes when the rebalance's join is over, which may take minutes. */
@Serves(api = JOIN_GROUP, minVersion = 0, maxVersion = 9)
public final class JoinGroupHandler implements ApiHandler<JoinGroupRequestData, JoinGroupResponseData> {
    static final int MAX_PROTOCOLS = 100;

    private static final short FIRST_WITH_REQUIRED_ID = 4;
    private static final short FIRST_WITH_NULL_PROTOCOL = 7;
    private static final short FIRST_WITH_SKIP_ASSIGNMENT = 9;

    private final Groups groups;
    private final ClassicRules rules;

    @Inject
    JoinGroupHandler(Groups groups, ClassicRules rules) {
        this.groups = groups;
        this.rules = rules;
    }

    @Override
    public CompletionStage<JoinGroupResponseData> handle(Caller caller, JoinGroupRequestData request) {
        short version = caller.apiVersion();
        String groupId = request.groupId();
        String sentId = request.memberId();
        if (!caller.access().mayOnGroup(AclOperation.READ, groupId)) {
            return completedStage(response(JoinResult.refused(Errors.GROUP_AUTHORIZATION_FAILED, ""), version));
        }
        Errors error = objection(request);
        if (error != Errors.NONE) {
            return completedStage(response(JoinResult.refused(error, sentId), version));
        }
        JoinRequest join = new JoinRequest(
                profile(caller, request),
                sentId.isEmpty(),
                request.protocolType(),
                Protocols.of(request.protocols()),
                version >= FIRST_WITH_REQUIRED_ID,
                version >= FIRST_WITH_SKIP_ASSIGNMENT,
                request.reason());
        return groups.coordinator()
                .<JoinResult>submit(groupId, refusal -> JoinResult.refused(refusal, sentId), (shard, turn, reply) -> {
                    shard.visit(groupId, turn, group -> ClassicHost.of(group).join(join, reply, turn));
                    // What is kept was copied out of the frame, so a parked join need not hold its memory.
                    caller.proceed();
                })
                .thenApply(result -> response(result, version));
    }

    private Errors objection(JoinGroupRequestData request) {
        String groupId = request.groupId();
        if (groupId.isEmpty() || !FieldWriter.fits(groupId)) {
            return Errors.INVALID_GROUP_ID;
        }
        GroupConfig config = rules.config();
        if (!config.servesClassic()) {
            rules.explain(
                    Trouble.SWITCHED_OFF,
                    groupId,
                    "refused a member: group.coordinator.rebalance.protocols lacks classic");
            return Errors.INCONSISTENT_GROUP_PROTOCOL;
        }
        int sessionMs = request.sessionTimeoutMs();
        if (sessionMs < config.minSessionTimeoutMs() || sessionMs > config.maxSessionTimeoutMs()) {
            rules.explain(
                    Trouble.SESSION_TIMEOUT,
                    groupId,
                    "refused a session time-out of " + sessionMs + " ms; group.min.session.timeout.ms is "
                            + config.minSessionTimeoutMs() + " and group.max.session.timeout.ms is "
                            + config.maxSessionTimeoutMs());
            return Errors.INVALID_SESSION_TIMEOUT;
        }
        if (request.protocolType().isEmpty() || request.protocols().isEmpty()) {
            return Errors.INCONSISTENT_GROUP_PROTOCOL;
        }
        String excess = excess(request);
        if (excess != null) {
            rules.explain(Trouble.OVERSIZED_JOIN, groupId, "refused a member with " + excess);
            return Errors.INVALID_REQUEST;
        }
        return Errors.NONE;
    }

    private static @Nullable String excess(JoinGroupRequestData request) {
        if (request.protocols().size() > MAX_PROTOCOLS) {
            return request.protocols().size() + " protocols; the limit is " + MAX_PROTOCOLS;
        }
        boolean namesFit = FieldWriter.fits(request.protocolType())
                && FieldWriter.fits(request.memberId())
                && (request.groupInstanceId() == null || FieldWriter.fits(request.groupInstanceId()))
                && request.protocols().stream().allMatch(protocol -> FieldWriter.fits(protocol.name()));
        return namesFit ? null : "a name that is not UTF-8 of at most " + FieldWriter.MAX_STRING_BYTES + " bytes";
    }

    private static Profile profile(Caller caller, JoinGroupRequestData request) {
        String instanceId = request.groupInstanceId();
        String memberId = request.memberId().isEmpty()
                ? ClientNames.clip(instanceId == null ? caller.clientId() : instanceId) + "-" + UUID.randomUUID()
                : request.memberId();
        // Version 0 has one time-out for both.
        int rebalanceTimeoutMs =
                request.rebalanceTimeoutMs() < 0 ? request.sessionTimeoutMs() : request.rebalanceTimeoutMs();
        return new Profile(
                memberId,
                instanceId,
                ClientNames.clip(caller.clientId()),
                ClientNames.host(caller),
                rebalanceTimeoutMs,
                request.sessionTimeoutMs());
    }

    private static JoinGroupResponseData response(JoinResult result, short version) {
        boolean needsProtocol = result.protocol() == null && version < FIRST_WITH_NULL_PROTOCOL;
        return new JoinGroupResponseData()
                .setErrorCode(result.error().code())
                .setMemberId(result.memberId())
                .setGenerationId(result.generation())
                .setProtocolType(result.protocolType())
                .setProtocolName(needsProtocol ? "" : result.protocol())
                .setLeader(result.leaderId())
                .setMembers(result.members())
                .setSkipAssignment(result.skipAssignment());
    }
}
