package io.klamm.replica.fetch;

import io.klamm.core.api.Caller;
import io.klamm.core.security.Access;
import io.klamm.log.Reach;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.replica.ClientMetadata;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.jspecify.annotations.Nullable;

/**
 * Who sent a Fetch request, and what that lets it read.
 *
 * @param brokerId -1 for a consumer
 * @param client what a replica selector is told of a consumer, if that can be sent to a follower
 */
record Reader(
        short version,
        Reach reach,
        int brokerId,
        long brokerEpoch,
        @Nullable ClientMetadata client,
        Access access) {
    private static final short FIRST_FROM_FOLLOWERS = 11;

    static Reader of(Caller caller, FetchRequestData request, boolean selects) {
        int brokerId = Math.max(
                -1, Math.max(request.replicaId(), request.replicaState().replicaId()));
        ClientMetadata client = selects && brokerId < 0 && caller.apiVersion() >= FIRST_FROM_FOLLOWERS
                ? new ClientMetadata.DefaultClientMetadata(
                        request.rackId(),
                        caller.clientId(),
                        caller.address(),
                        caller.principal(),
                        caller.listenerName())
                : null;
        Reach reach = brokerId >= 0
                ? Reach.ALL
                : request.isolationLevel() == IsolationLevel.READ_COMMITTED.id() ? Reach.STABLE : Reach.COMMITTED;
        return new Reader(
                caller.apiVersion(), reach, brokerId, request.replicaState().replicaEpoch(), client, caller.access());
    }

    boolean isFollower() {
        return brokerId >= 0;
    }

    boolean mayReadFollowers() {
        return !isFollower() && version >= FIRST_FROM_FOLLOWERS;
    }

    KafkaPrincipal principal() {
        return access.client().principal();
    }

    /** Why it may not read that topic just now, or {@code NONE}. */
    Errors objectionTo(String topic) {
        if (isFollower()) {
            return access.mayOnClusterQuietly(AclOperation.CLUSTER_ACTION)
                    ? Errors.NONE
                    : Errors.TOPIC_AUTHORIZATION_FAILED;
        }
        return access.objectionOnTopic(AclOperation.READ, topic, FetchSession.namesTopicsById(version));
    }
}
