package io.klamm.integration.transactions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.fixture.Requests;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.message.AddOffsetsToTxnRequestData;
import org.apache.kafka.common.message.AddOffsetsToTxnResponseData;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData;
import org.apache.kafka.common.message.AddPartitionsToTxnResponseData;
import org.apache.kafka.common.message.EndTxnRequestData;
import org.apache.kafka.common.message.EndTxnResponseData;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.InitProducerIdRequestData;
import org.apache.kafka.common.message.InitProducerIdResponseData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.message.TxnOffsetCommitRequestData;
import org.apache.kafka.common.message.TxnOffsetCommitResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.requests.FindCoordinatorRequest;

/** A transactional producer that sends what it is told, under either protocol, to a single broker. */
public final class RawProducer implements AutoCloseable {
    final RawClient client;
    final String id;
    long producerId = -1;
    short epoch = -1;
    private final boolean newProtocol;

    public RawProducer(int port, String id, boolean newProtocol) throws IOException {
        this.id = id;
        this.newProtocol = newProtocol;
        client = RawClient.connect(port);
        for (FindCoordinatorRequest.CoordinatorType type : List.of(
                FindCoordinatorRequest.CoordinatorType.GROUP, FindCoordinatorRequest.CoordinatorType.TRANSACTION)) {
            client.exchange(
                    new FindCoordinatorRequestData().setKeyType(type.id()).setKey(id),
                    3,
                    FindCoordinatorResponseData.class);
        }
    }

    /** Asks for the next epoch, and takes it. */
    public Errors init(int timeoutMs) {
        InitProducerIdResponseData[] last = new InitProducerIdResponseData[1];
        Errors error = retried(() -> {
            last[0] = client.exchange(
                    new InitProducerIdRequestData()
                            .setTransactionalId(id)
                            .setTransactionTimeoutMs(timeoutMs)
                            .setProducerId(producerId)
                            .setProducerEpoch(epoch),
                    5,
                    InitProducerIdResponseData.class);
            return last[0].errorCode();
        });
        if (error == Errors.NONE) {
            producerId = last[0].producerId();
            epoch = last[0].producerEpoch();
        }
        return error;
    }

    /** Under the new protocol the write itself does this. */
    void add(String topic) {
        AddPartitionsToTxnRequestData request = new AddPartitionsToTxnRequestData()
                .setV3AndBelowTransactionalId(id)
                .setV3AndBelowProducerId(producerId)
                .setV3AndBelowProducerEpoch(epoch);
        request.v3AndBelowTopics()
                .add(new AddPartitionsToTxnRequestData.AddPartitionsToTxnTopic()
                        .setName(topic)
                        .setPartitions(List.of(0)));
        if (!newProtocol) {
            assertThat(retried(() -> client.exchange(request, 3, AddPartitionsToTxnResponseData.class)
                            .resultsByTopicV3AndBelow()
                            .find(topic)
                            .resultsByPartition()
                            .find(0)
                            .partitionErrorCode()))
                    .isEqualTo(Errors.NONE);
        }
    }

    public Errors write(String topic, int sequence, String value) {
        MemoryRecords batch = MemoryRecords.withTransactionalRecords(
                Compression.NONE, producerId, epoch, sequence, new SimpleRecord(value.getBytes(UTF_8)));
        return retried(() -> Requests.answerIn(client.exchange(
                        Requests.produce(topic, batch).setTransactionalId(id),
                        newProtocol ? 12 : 10,
                        ProduceResponseData.class))
                .errorCode());
    }

    void addOffsets(String group) {
        AddOffsetsToTxnRequestData request = new AddOffsetsToTxnRequestData()
                .setTransactionalId(id)
                .setProducerId(producerId)
                .setProducerEpoch(epoch)
                .setGroupId(group);
        if (!newProtocol) {
            assertThat(retried(() -> client.exchange(request, 3, AddOffsetsToTxnResponseData.class)
                            .errorCode()))
                    .isEqualTo(Errors.NONE);
        }
    }

    Errors commitOffset(String group, String topic, long offset) {
        TxnOffsetCommitRequestData request = new TxnOffsetCommitRequestData()
                .setTransactionalId(id)
                .setProducerId(producerId)
                .setProducerEpoch(epoch)
                .setGroupId(group);
        request.topics()
                .add(new TxnOffsetCommitRequestData.TxnOffsetCommitRequestTopic()
                        .setName(topic)
                        .setPartitions(List.of(new TxnOffsetCommitRequestData.TxnOffsetCommitRequestPartition()
                                .setCommittedOffset(offset))));
        return retried(() -> client.exchange(request, newProtocol ? 5 : 3, TxnOffsetCommitResponseData.class)
                .topics()
                .get(0)
                .partitions()
                .get(0)
                .errorCode());
    }

    public Errors end(boolean commit) {
        EndTxnRequestData request = new EndTxnRequestData()
                .setTransactionalId(id)
                .setProducerId(producerId)
                .setProducerEpoch(epoch)
                .setCommitted(commit);
        return retried(() -> {
            EndTxnResponseData reply = client.exchange(request, newProtocol ? 5 : 4, EndTxnResponseData.class);
            epoch = newProtocol && reply.errorCode() == 0 ? reply.producerEpoch() : epoch;
            return reply.errorCode();
        });
    }

    private static Errors retried(Callable<Short> request) {
        Errors[] last = new Errors[1];
        Await.until("an answer that is not to be retried", () -> {
            last[0] = Errors.forCode(request.call());
            return !(last[0].exception() instanceof RetriableException);
        });
        return last[0];
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
