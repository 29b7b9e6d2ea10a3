package io.klamm.replica.fetch;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.config.LiveConfig;
import io.klamm.config.ReplicaConfig;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.quota.Pace;
import io.klamm.core.quota.Throttles;
import io.klamm.core.time.Clock;
import io.klamm.core.time.IoThreads;
import io.klamm.replica.partition.Partitions;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.requests.FetchResponse;

/** Reads records, at once or when enough of them have come. */
@Serves(api = ApiKeys.FETCH, minVersion = 4, maxVersion = 18)
public final class FetchHandler implements ApiHandler<FetchRequestData, FetchResponseData> {
    private final Partitions partitions;
    private final IoThreads ioThreads;
    private final FetchSessions sessions;
    private final ReadReplicas readReplicas;
    private final Throttles throttles;
    private final int fetchMaxBytes;

    @Inject
    public FetchHandler(
            Partitions partitions,
            ReadReplicas readReplicas,
            IoThreads ioThreads,
            Throttles throttles,
            LiveConfig config,
            Clock clock) {
        this.throttles = throttles;
        this.partitions = partitions;
        this.readReplicas = readReplicas;
        this.ioThreads = ioThreads;
        ReplicaConfig replica = config.current().replica();
        sessions = new FetchSessions(
                replica.maxIncrementalFetchSessionCacheSlots(), FetchSessions.partitionsThatFit(), clock);
        fetchMaxBytes = replica.fetchMaxBytes();
    }

    @Override
    public CompletionStage<FetchResponseData> handle(Caller caller, FetchRequestData request) {
        Reader reader = Reader.of(caller, request, readReplicas.selects());

        if (reader.isFollower() && !reader.access().mayOnCluster(AclOperation.CLUSTER_ACTION)) {
            return completedFuture(denial(request));
        }
        int allowedBytes = caller.meter().fetchBytes();
        if (allowedBytes == 0) {
            return completedFuture(sessions.passOver(request, reader));
        }
        FetchSessions.Claim claim = sessions.claim(request, reader);
        FetchSession session = claim.session();
        if (session == null) {
            return completedFuture(
                    new FetchResponseData().setErrorCode(claim.error().code()));
        }
        FetchReply reply = new FetchReply(
                partitions,
                new PartitionReads(reader, readReplicas),
                caller.listenerName(),
                request.minBytes(),
                Math.min(request.maxBytes(), Math.min(fetchMaxBytes, allowedBytes)),
                reader.isFollower() ? throttles.of(Throttles.Traffic.LEADER) : Pace.UNLIMITED);
        return new Fetching(caller, request, session, reply, sessions, ioThreads).start();
    }

    FetchSessions sessions() {
        return sessions;
    }

    /** It gets no session, which would take a consumer's place. One that has a session is made to name its partitions. */
    private static FetchResponseData denial(FetchRequestData request) {
        FetchResponseData reply = new FetchResponseData();
        if (FetchSessions.isIncremental(request)) {
            return reply.setErrorCode(Errors.FETCH_SESSION_ID_NOT_FOUND.code());
        }
        request.topics()
                .forEach(topic -> reply.responses()
                        .add(new FetchResponseData.FetchableTopicResponse()
                                .setTopic(topic.topic())
                                .setTopicId(topic.topicId())
                                .setPartitions(topic.partitions().stream()
                                        .map(asked -> FetchResponse.partitionResponse(
                                                        asked.partition(), Errors.TOPIC_AUTHORIZATION_FAILED)
                                                .setRecords(MemoryRecords.EMPTY))
                                        .toList())));
        return reply;
    }
}
