package io.klamm.replica.partition;

import io.klamm.log.AppendOrigin;
import io.klamm.log.AppendResult;
import java.util.concurrent.atomic.AtomicLongArray;
import org.apache.kafka.common.protocol.Errors;

/** One topic's {@link Flow}s on this broker, which also count for all topics. Any thread may call it. */
@SuppressWarnings("EnumOrdinal") // An ordinal only picks a counter, and is never stored.
final class TopicTraffic {
    private static final int FLOWS = Flow.values().length;

    private final String topic;
    private final BrokerTraffic all;
    private final AtomicLongArray counts = new AtomicLongArray(FLOWS);

    TopicTraffic(String topic, BrokerTraffic all) {
        this.topic = topic;
        this.all = all;
    }

    /** The leader has answered an append of {@code sizeBytes} with {@code result}. */
    void appended(AppendResult result, int sizeBytes, AppendOrigin origin) {
        if (result instanceof AppendResult.Stored stored) {
            stored(1, sizeBytes, stored.endOffset() - stored.baseOffset(), origin);
        } else if (result instanceof AppendResult.Refused refused) {
            Errors error = refused.error();
            boolean tooLarge = error == Errors.MESSAGE_TOO_LARGE || error == Errors.RECORD_LIST_TOO_LARGE;
            add(Flow.PRODUCES, 1);
            add(Flow.BYTES_REJECTED, tooLarge ? sizeBytes : 0);
            add(Flow.FAILED_PRODUCES, tooLarge || error == Errors.NOT_LEADER_OR_FOLLOWER ? 0 : 1);
        }
    }

    void stored(int appends, long sizeBytes, long records, AppendOrigin origin) {
        add(Flow.PRODUCES, appends);
        add(Flow.BYTES_IN, sizeBytes);
        add(Flow.MESSAGES_IN, records);
        add(Flow.PRODUCE_CONVERSIONS, origin == AppendOrigin.MESSAGE_SET_CLIENT ? records : 0);
    }

    /** A partition was read for a fetch. What only tells the client where to go is no failure. */
    void fetched(short errorCode, int consumerBytes) {
        add(Flow.FETCHES, 1);
        add(Flow.BYTES_OUT, consumerBytes);
        add(
                Flow.FAILED_FETCHES,
                errorCode == Errors.KAFKA_STORAGE_ERROR.code()
                                || errorCode == Errors.UNSUPPORTED_COMPRESSION_TYPE.code()
                        ? 1
                        : 0);
    }

    private void add(Flow flow, long amount) {
        if (amount > 0) {
            counts.addAndGet(flow.ordinal(), amount);
            all.of(flow).add(amount);
        }
    }

    String topic() {
        return topic;
    }

    long count(Flow flow) {
        return counts.get(flow.ordinal());
    }

    /** The fetches of idle followers and consumers alone give a topic no series. */
    boolean hasCarried() {
        return count(Flow.PRODUCES) > 0 || count(Flow.BYTES_OUT) > 0 || count(Flow.FAILED_FETCHES) > 0;
    }
}
