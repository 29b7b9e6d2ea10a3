package io.klamm.replica.produce;

import static java.util.Objects.requireNonNull;

import io.klamm.core.api.Caller;
import io.klamm.core.api.TxnChecks;
import io.klamm.core.time.IoThreads;
import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.log.Blocking;
import io.klamm.replica.partition.Leading;
import io.klamm.replica.partition.NewLeader;
import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.TopicRef;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceRequestData.PartitionProduceData;
import org.apache.kafka.common.message.ProduceRequestData.TopicProduceData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.ProduceResponseData.BatchIndexAndErrorMessage;
import org.apache.kafka.common.message.ProduceResponseData.PartitionProduceResponse;
import org.apache.kafka.common.message.ProduceResponseData.TopicProduceResponse;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.jspecify.annotations.Nullable;

/**
 * One Produce request, appended partition by partition in its own order. One thread at a time owns it: first the event
 * loop, then, from the first append that would block, a thread of that partition's log dir. What needs a coordinator's
 * word is appended in a second round. With {@code acks=all}, whichever thread commits its last records answers it.
 */
final class Producing {
    /** Beyond this many in one reply, refusals carry their code and no further texts. */
    private static final int MAX_EXPLANATIONS = 10_000;

    private static final short FIRST_WITH_BATCHES = 3;
    private static final short FIRST_WITH_STORAGE_ERROR = 4;
    private static final short FIRST_WITH_ZSTD = 7;
    private static final short FIRST_WITH_NEW_LEADER = 10;
    private static final short FIRST_WITH_TOPIC_IDS = 13;

    private final Partitions partitions;
    private final IoThreads ioThreads;
    private final TxnChecks txnChecks;
    private final Caller caller;
    private final WriteHistory history;
    private final ProduceRequestData request;
    private final ProduceResponseData reply = new ProduceResponseData();
    private final CompletableFuture<ProduceResponseData> result = new CompletableFuture<>();
    private final List<Delivery> deliveries = new ArrayList<>(1);

    /** The partitions that are not committed yet, and one for the appending. */
    private final AtomicInteger open = new AtomicInteger(1);

    private List<Delivery> round = deliveries;
    private int next;
    private @Nullable FirstWrites firstWrites;
    private int explanations;
    private Errors lastError = Errors.NONE;
    /** The request that came with this one, and is appended after it. */
    private @Nullable Producing successor;

    Producing(
            Partitions partitions,
            IoThreads ioThreads,
            TxnChecks txnChecks,
            Caller caller,
            ProduceRequestData request) {
        this.partitions = partitions;
        this.ioThreads = ioThreads;
        this.txnChecks = txnChecks;
        this.caller = caller;
        this.request = request;
        history = caller.ofConnection(WriteHistory.class, WriteHistory::new);
    }

    CompletionStage<ProduceResponseData> start() {
        plan();
        carryOn(Blocking.FORBIDDEN);
        return result;
    }

    /** Starts requests of one connection and version, in their order. */
    static List<CompletionStage<ProduceResponseData>> startAll(List<Producing> burst) {
        List<CompletionStage<ProduceResponseData>> results = new ArrayList<>(burst.size());
        Runs runs = new Runs();
        boolean acksAll = false;
        for (int i = 0; i < burst.size(); i++) {
            Producing each = burst.get(i);
            each.plan();
            each.successor = i + 1 < burst.size() ? burst.get(i + 1) : null;
            each.offerTo(runs);
            acksAll |= each.request.acks() == -1;
            results.add(each.result);
        }
        Producing first = burst.get(0);
        runs.append(first.partitions, first.origin(), acksAll);
        first.carryOn(Blocking.FORBIDDEN);
        return results;
    }

    private void offerTo(Runs runs) {
        for (Delivery delivery : deliveries) {
            if (hasValidAcks() && !history.refusals.concern(delivery)) {
                runs.add(delivery);
            }
        }
    }

    private void plan() {
        WriteAccess access = new WriteAccess(caller.access(), history, partitions, txnChecks, request);
        for (TopicProduceData topic : request.topicData()) {
            TopicRef name = new TopicRef(topic.name(), topic.topicId(), caller.apiVersion() >= FIRST_WITH_TOPIC_IDS);
            Errors denial = access.objectionTo(name);
            List<PartitionProduceResponse> answers =
                    new ArrayList<>(topic.partitionData().size());
            for (PartitionProduceData data : topic.partitionData()) {
                Delivery delivery = new Delivery(name, data);
                if (denial == Errors.NONE) {
                    deliveries.add(delivery);
                } else {
                    explain(new AppendResult.Refused(denial, "", List.of()), delivery);
                    caller.answered(delivery.answer.errorCode());
                }
                answers.add(delivery.answer);
            }
            reply.responses()
                    .add(new TopicProduceResponse()
                            .setName(topic.name())
                            .setTopicId(topic.topicId())
                            .setPartitionResponses(answers));
        }
    }

    /** Only the first append may block: this thread is lent by that partition's log dir, and the next has its own. */
    private void carryOn(Blocking first) {
        for (Blocking blocking = first; next < round.size(); next++, blocking = Blocking.FORBIDDEN) {
            if (!append(round.get(next), blocking)) {
                return;
            }
        }
        FirstWrites unverified = firstWrites;
        if (unverified == null || round != deliveries) {
            finish();
            return;
        }
        unverified
                .ask(txnChecks, requireNonNull(request.transactionalId()), caller.apiVersion())
                .thenAcceptAsync(
                        again -> {
                            round = again;
                            next = 0;
                            carryOn(Blocking.FORBIDDEN);
                        },
                        caller.loop())
                .exceptionally(failure -> {
                    fail(failure);
                    return null;
                });
    }

    /** False if the request has moved to another thread. */
    private boolean append(Delivery delivery, Blocking blocking) {
        Delivery.Early early = delivery.early;
        Partition partition =
                early != null ? early.partition() : partitions.find(delivery.topic, delivery.data.index());
        Leading leading = early != null ? early.leading() : partition == null ? null : partition.leading();
        AppendResult outcome = early != null ? early.stored() : tryAppend(delivery, partition, leading, blocking);
        PartitionProduceResponse answer = delivery.answer.setLogStartOffset(
                partition == null ? -1 : partition.log().startOffset());
        if (outcome instanceof AppendResult.Stored stored) {
            answer.setBaseOffset(stored.baseOffset()).setLogAppendTimeMs(stored.logAppendTime());
            if (request.acks() == -1 && !requireNonNull(leading).isCommitted(stored.endOffset())) {
                open.incrementAndGet();
                leading.whenCommitted(stored.endOffset(), request.timeoutMs(), error -> committed(answer, error));
            }
        } else if (outcome instanceof AppendResult.Refused refused) {
            explain(refused, delivery);
        } else if (outcome instanceof AppendResult.Unverified unverified) {
            holdBack(delivery, requireNonNull(partition), unverified);
        } else {
            ioThreads.execute(requireNonNull(partition).log().dir(), this::resume);
            return false;
        }
        return true;
    }

    private void holdBack(Delivery delivery, Partition partition, AppendResult.Unverified batch) {
        if (firstWrites == null) {
            firstWrites = new FirstWrites();
        }
        if (round == deliveries) {
            firstWrites.add(delivery, partition.id().topicPartition(), batch);
        } else {
            // A marker has come since the coordinator was asked.
            explain(FirstWrites.objection(Errors.CONCURRENT_TRANSACTIONS, caller.apiVersion()), delivery);
        }
    }

    private void resume() {
        try {
            carryOn(Blocking.ALLOWED);
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    private void fail(Throwable cause) {
        for (Producing each = this; each != null; each = each.successor) {
            each.result.completeExceptionally(cause);
        }
    }

    private boolean hasValidAcks() {
        return request.acks() >= -1 && request.acks() <= 1;
    }

    private AppendResult tryAppend(
            Delivery delivery, @Nullable Partition partition, @Nullable Leading leading, Blocking blocking) {
        short acks = request.acks();
        if (delivery.objection != null) {
            return delivery.objection;
        }
        if (!hasValidAcks()) {
            return refused(Errors.INVALID_REQUIRED_ACKS, "acks is " + acks + "; it must be 0, 1 or -1");
        }
        if (partition == null) {
            return refused(partitions.whyMissing(delivery.topic, delivery.data.index()), "");
        }
        if (Topic.isInternal(partition.id().topic())) {
            return refused(
                    Errors.INVALID_TOPIC_EXCEPTION,
                    "Only brokers write to " + partition.id().topic());
        }
        if (!(delivery.data.records() instanceof MemoryRecords records)) {
            return refused(
                    Errors.INVALID_RECORD,
                    "The request has no records for " + partition.id().topicPartition());
        }
        if (leading == null) {
            return partition.refused(
                    partition.checkLeader(null, Partition.NO_EPOCH),
                    partition.log().isOnline() ? "this broker does not lead it" : "its log is offline");
        }
        AppendResult overtaking = history.refusals.objectionTo(delivery);
        return overtaking != null ? overtaking : leading.append(records.buffer(), origin(), acks == -1, blocking);
    }

    private AppendOrigin origin() {
        if (caller.apiVersion() >= FIRST_WITH_ZSTD) {
            return AppendOrigin.CLIENT;
        }
        return caller.apiVersion() >= FIRST_WITH_BATCHES
                ? AppendOrigin.PRE_ZSTD_CLIENT
                : AppendOrigin.MESSAGE_SET_CLIENT;
    }

    private static AppendResult refused(Errors error, String message) {
        return new AppendResult.Refused(error, message, List.of());
    }

    private void explain(AppendResult.Refused refused, Delivery delivery) {
        history.refusals.add(delivery, refused.error());
        // Clients that do not know the storage error would give up on it; this one makes them look for a new leader.
        boolean unknownToClient =
                refused.error() == Errors.KAFKA_STORAGE_ERROR && caller.apiVersion() < FIRST_WITH_STORAGE_ERROR;
        lastError = unknownToClient ? Errors.NOT_LEADER_OR_FOLLOWER : refused.error();
        PartitionProduceResponse answer = delivery.answer.setErrorCode(lastError.code());
        if (explanations < MAX_EXPLANATIONS && !refused.message().isEmpty()) {
            explanations += 1 + refused.recordErrors().size();
            answer.setErrorMessage(refused.message())
                    .setRecordErrors(refused.recordErrors().stream()
                            .map(error -> new BatchIndexAndErrorMessage()
                                    .setBatchIndex(error.index())
                                    .setBatchIndexErrorMessage(error.message()))
                            .toList());
        }
    }

    private void finish() {
        if (request.acks() == 0 && lastError != Errors.NONE) {
            // It reads no reply, so a closed connection is all that makes it fetch new metadata.
            caller.disconnect("a write with acks=0 failed with " + lastError);
        }
        if (open.get() > 1) {
            caller.proceed();
        }
        answerIfLast();
        if (successor != null) {
            successor.carryOn(Blocking.FORBIDDEN);
        }
    }

    private void committed(PartitionProduceResponse answer, Errors error) {
        if (error != Errors.NONE) {
            answer.setErrorCode(error.code()).setBaseOffset(-1).setLogAppendTimeMs(-1);
        }
        answerIfLast();
    }

    private void answerIfLast() {
        if (open.decrementAndGet() == 0) {
            for (int i = 0; i < deliveries.size(); i++) {
                caller.answered(deliveries.get(i).answer.errorCode());
                if (NewLeader.helpsWith(deliveries.get(i).answer.errorCode())
                        && caller.apiVersion() >= FIRST_WITH_NEW_LEADER) {
                    nameNewLeader(deliveries.get(i));
                }
            }
            result.complete(reply);
        }
    }

    private void nameNewLeader(Delivery delivery) {
        NewLeader leader = partitions.leaderOf(delivery.topic, delivery.data.index(), caller.listenerName());
        if (leader == null) {
            return;
        }
        delivery.answer.currentLeader().setLeaderId(leader.broker().id()).setLeaderEpoch(leader.leaderEpoch());
        if (reply.nodeEndpoints().find(leader.broker().id()) == null) {
            reply.nodeEndpoints()
                    .add(new ProduceResponseData.NodeEndpoint()
                            .setNodeId(leader.broker().id())
                            .setHost(leader.endpoint().host())
                            .setPort(leader.endpoint().port())
                            .setRack(leader.broker().rack()));
        }
    }
}
