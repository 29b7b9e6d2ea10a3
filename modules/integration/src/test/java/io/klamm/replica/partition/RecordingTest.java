package io.klamm.replica.partition;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.core.time.Clock;
import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import io.klamm.network.counts.ApiCounts;
import io.klamm.network.counts.ReplyErrors;
import io.klamm.network.counts.RequestCounts;
import io.klamm.network.counts.SocketCounts;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicIdPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;

/** It is in this package to reach a partition's counters, and in this module to reach the network's too. */
class RecordingTest {
    private static final int ROUNDS = 1_000;

    private final RequestCounts requests = new RequestCounts();
    private final SocketCounts socket = new SocketCounts();
    private final Host host = new Host(new LiveConfig(BrokerConfig.of(Map.of())), Clock.SYSTEM, null, null);
    private final Partition partition = new Partition(new TopicIdPartition(Uuid.randomUuid(), 0, "t"), null, host);

    private final AppendResult stored = new AppendResult.Stored(0, 10, -1);
    private final ProduceRequestData produce = new ProduceRequestData();
    private final ProduceResponseData produced = new ProduceResponseData();
    private final FetchRequestData fetch = new FetchRequestData();
    private final FetchResponseData fetched = new FetchResponseData()
            .setResponses(List.of(new FetchResponseData.FetchableTopicResponse()
                    .setPartitions(List.of(new FetchResponseData.PartitionData()))));

    /** The rounds are too few for the optimizing compiler, which could hide an allocation. */
    @Test
    void countingAProduceAndAFetchAllocatesNothing() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        countRound(1);
        threads.getCurrentThreadAllocatedBytes();

        long before = threads.getCurrentThreadAllocatedBytes();
        for (int round = 1; round <= ROUNDS; round++) {
            countRound(round * 1_000);
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;

        // The smallest object takes 16 bytes. The JVM may take a few for itself, once, as it links or compiles.
        assertThat(allocated).isLessThan(ROUNDS);
        assertThat(partition.traffic().count(Flow.MESSAGES_IN)).isEqualTo(10L * (ROUNDS + 1));
    }

    private void countRound(int sizeBytes) {
        count(ApiKeys.PRODUCE, produce, produced, sizeBytes).answered(Errors.NONE.code());
        partition.traffic().appended(stored, sizeBytes, AppendOrigin.CLIENT);
        count(ApiKeys.FETCH, fetch, fetched, sizeBytes);
        partition.served(-1, Errors.NONE.code(), sizeBytes);
        partition.served(1_000, Errors.NONE.code(), sizeBytes);
        partition.copied(1_000, sizeBytes);
    }

    private ApiCounts count(ApiKeys api, ApiMessage request, ApiMessage reply, int sizeBytes) {
        long nanos = System.nanoTime() - sizeBytes;
        ApiCounts counts = requests.of(api, request);
        counts.asked((short) 7);
        counts.began(1, sizeBytes, 1);
        socket.received(sizeBytes);
        socket.sent(sizeBytes, 1);
        counts.ended(1, nanos, nanos + 1, nanos + 10, nanos + 100, nanos + 1_000, sizeBytes);
        ReplyErrors.count(reply, counts);
        return counts;
    }
}
