package io.klamm.replica.produce;

import io.klamm.core.api.BurstHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.api.TxnChecks;
import io.klamm.core.time.IoThreads;
import io.klamm.replica.partition.Partitions;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiKeys;

/** Appends records, on the event loop for as long as the log says that this will not block. */
@Serves(api = ApiKeys.PRODUCE, minVersion = 0, maxVersion = 13, pipelined = true)
public final class ProduceHandler implements BurstHandler<ProduceRequestData, ProduceResponseData> {
    private static final short FIRST_WITH_TOPIC_IDS = 13;

    private final Partitions partitions;
    private final IoThreads ioThreads;
    private final TxnChecks txnChecks;

    @Inject
    public ProduceHandler(Partitions partitions, IoThreads ioThreads, TxnChecks txnChecks) {
        this.txnChecks = txnChecks;
        this.partitions = partitions;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<ProduceResponseData> handle(Caller caller, ProduceRequestData request) {
        return lacksTopicId(caller, request)
                ? hangUp(caller)
                : producing(caller, request).start();
    }

    @Override
    public List<CompletionStage<ProduceResponseData>> handleAll(
            List<? extends Caller> callers, List<ProduceRequestData> requests) {
        List<Producing> burst = new ArrayList<>(callers.size());
        for (int i = 0; i < callers.size() && !lacksTopicId(callers.get(i), requests.get(i)); i++) {
            burst.add(producing(callers.get(i), requests.get(i)));
        }
        List<CompletionStage<ProduceResponseData>> results =
                burst.isEmpty() ? new ArrayList<>() : Producing.startAll(burst);
        for (Caller caller : callers.subList(burst.size(), callers.size())) {
            CompletionStage<ProduceResponseData> none = hangUp(caller);
            // None may proceed before those ahead of it.
            results.add(
                    results.isEmpty() ? none : results.get(results.size() - 1).thenCompose(earlier -> none));
        }
        return results;
    }

    private Producing producing(Caller caller, ProduceRequestData request) {
        return new Producing(partitions, ioThreads, txnChecks, caller, request);
    }

    /**
     * A Java producer whose metadata is from before Kafka 2.8 sends no topic id. It could match no reply to its batches and
     * would wait for ever, but a closed connection makes it fetch the ids and send them again.
     */
    private static CompletionStage<ProduceResponseData> hangUp(Caller caller) {
        caller.disconnectUnanswered("its Produce request has no topic id");
        return CompletableFuture.completedStage(new ProduceResponseData());
    }

    private static boolean lacksTopicId(Caller caller, ProduceRequestData request) {
        if (caller.apiVersion() < FIRST_WITH_TOPIC_IDS) {
            return false;
        }
        for (ProduceRequestData.TopicProduceData topic : request.topicData()) {
            if (topic.topicId().equals(Uuid.ZERO_UUID)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean expectsReply(ProduceRequestData request) {
        return request.acks() != 0;
    }
}
