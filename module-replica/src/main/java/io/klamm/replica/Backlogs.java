package io.klamm.replica;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.TopicPartition;

/** Tells what a consumer has yet to read, in partitions that any broker leads. Any thread may call it. */
public interface Backlogs {
    /** Stands for a time that the records do not tell. */
    long UNKNOWN_TIME = -1;

    /** Stands for the time of the next record where there is none. */
    long NOTHING_UNREAD = Long.MAX_VALUE;

    /** The next offset that a consumer would read. */
    record Position(TopicPartition partition, long offset) {}

    /** The end of its partition, and the timestamp of the first batch of records that it has not read to the end. */
    record Backlog(long highWatermark, long oldestMs) {}

    /** The result lacks the positions whose leader does not answer within seconds. */
    CompletionStage<Map<Position, Backlog>> behind(Set<Position> positions);
}
