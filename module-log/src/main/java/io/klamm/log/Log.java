package io.klamm.log;

import io.klamm.config.TopicConfig;
import java.nio.ByteBuffer;
import org.apache.kafka.common.protocol.Errors;

/**
 * One replica's records. Any thread may call it. Bad input and disk failures come back as error codes, never as
 * exceptions; once the log is deleted or closed, the code is {@code NOT_LEADER_OR_FOLLOWER}.
 */
public interface Log {
    TopicConfig config();

    void reconfigure(TopicConfig config);

    /** Accepts appends of this epoch and no other, after recording where it starts. It may block. */
    void lead(int leaderEpoch);

    /** Accepts no append that has not finished yet. */
    void resign();

    /** Resigns, and removes the batch that holds {@code offset} and all later ones. It may block. */
    Errors truncateTo(long offset);

    /**
     * Validates {@code records}, one partition's bytes of a Produce request, and writes them to the file. Their header
     * is patched in place. A refusal stores nothing. An idempotent producer's retry gets the first attempt's offsets.
     */
    AppendResult append(ByteBuffer records, AppendOrigin origin, int leaderEpoch, Blocking blocking);

    /**
     * Finds the batches from the one that holds {@code offset} up to the high watermark, within one segment.
     *
     * @param maxBytes the limit, at which the last batch may be cut short, as clients expect
     * @param wholeFirstBatch whether a first batch above the limit is returned; otherwise nothing is
     */
    ReadResult read(long offset, int maxBytes, boolean wholeFirstBatch, Blocking blocking);

    /** The first record below the high watermark whose timestamp is at least {@code timestamp}. It may block. */
    FoundOffset firstAtOrAfter(long timestamp);

    /** The first record below the high watermark that has the largest timestamp. It may block. */
    FoundOffset largestTimestamp();

    /** The leader epoch under which {@code offset} was or will be written, or -1 if that is unknown. */
    int leaderEpochAt(long offset);

    long startOffset();

    long endOffset();

    long highWatermark();

    /** Moves the high watermark up to {@code offset}, a batch boundary, unless it is higher. It never blocks. */
    void advanceHighWatermark(long offset);

    /**
     * Hides the records below {@code offset}, unless the log already starts there or later. The new start is on disk
     * when it returns, so it may block. An offset above the high watermark gets {@code OFFSET_OUT_OF_RANGE}.
     */
    Errors advanceStartOffset(long offset);

    /** The path of the log dir that holds it now. */
    String dir();

    /** False if the log's dir has failed or its data is damaged. */
    boolean isOnline();
}
