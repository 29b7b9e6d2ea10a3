package io.klamm.log;

import io.klamm.config.TopicConfig;
import io.klamm.core.api.TxnMarker;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.protocol.Errors;

/**
 * One replica's records. Any thread may call it. Bad input and disk failures come back as error codes, never as
 * exceptions; once the log is deleted or closed, the code is {@code NOT_LEADER_OR_FOLLOWER}.
 */
public interface Log {
    TopicConfig config();

    void reconfigure(TopicConfig config);

    /** Accepts appends of this epoch and no other, from the log's end on. It may block. */
    void lead(int leaderEpoch);

    /** Accepts copies and truncations for the leader of this epoch, and nothing else. */
    void follow(int leaderEpoch);

    /** Accepts no change that has not finished yet. */
    void resign();

    /**
     * Stores the leader's {@code batches} byte for byte, and then takes its high watermark, as far as the log reaches. A last batch that is cut short is left out. It may block.
     *
     * @return {@code CORRUPT_MESSAGE} for a damaged batch, and {@code OFFSET_OUT_OF_RANGE} for one that begins below the log's end
     */
    Errors copy(ByteBuffer batches, long highWatermark, int leaderEpoch);

    /** Removes the batch that holds {@code offset}, and all later ones. It may block for long. */
    Errors truncateTo(long offset, int leaderEpoch);

    /** Removes every record, and begins anew at {@code offset}. It may block for long. */
    Errors restartAt(long offset, int leaderEpoch);

    /**
     * Validates {@code records}, one partition's bytes of a Produce request, and writes them to the file. Their header
     * is patched in place. A refusal stores nothing. An idempotent producer's retry gets the first attempt's offsets.
     */
    AppendResult append(ByteBuffer records, AppendOrigin origin, int leaderEpoch, Blocking blocking);

    /**
     * Like {@link #append} for each of {@code batches} in turn, but with one write, and only as far as nothing stands in
     * the way. It never blocks, and patches nothing.
     *
     * @return the results of the first few, or none; the others are for {@link #append}
     */
    List<AppendResult.Stored> appendRun(List<ByteBuffer> batches, AppendOrigin origin, int leaderEpoch);

    /** Ends the producer's transaction, unless a newer producer or coordinator has written here. */
    AppendResult appendMarker(TxnMarker marker, int leaderEpoch, Blocking blocking);

    /**
     * Finds the batches from the one that holds {@code offset} on, within one segment.
     *
     * @param maxBytes the limit, at which the last batch may be cut short, as clients expect
     * @param wholeFirstBatch whether a first batch above the limit is returned; otherwise nothing is
     */
    ReadResult read(Reach reach, long offset, int maxBytes, boolean wholeFirstBatch, Blocking blocking);

    /** The first record below the high watermark whose timestamp is at least {@code timestamp}. It may block. */
    FoundOffset firstAtOrAfter(long timestamp);

    /** The first record below the high watermark that has the largest timestamp. It may block. */
    FoundOffset largestTimestamp();

    /** The leader epoch under which {@code offset} was or will be written, or -1 if that is unknown. */
    int leaderEpochAt(long offset);

    /** The highest leader epoch that is not above {@code leaderEpoch}. Unknown for one above all that the log has. */
    EpochEnd endOfEpoch(int leaderEpoch);

    long startOffset();

    long endOffset();

    long highWatermark();

    /** Below this offset every record is committed, and every transaction is decided. */
    long stableOffset();

    /** It may block. */
    List<ActiveProducer> producers();

    /** Moves the high watermark up to {@code offset}, a batch boundary, unless it is higher. It never blocks. */
    void advanceHighWatermark(long offset);

    /**
     * Hides the records below {@code offset}, unless the log already starts there or later. The new start is on disk
     * when it returns, so it may block. An offset above the high watermark gets {@code OFFSET_OUT_OF_RANGE}.
     */
    Errors advanceStartOffset(long offset);

    /** The first offset that compaction has not looked at. */
    long compactedUpTo();

    /** Keeps the tombstones from {@code offset} on however old they are, since another replica still needs them. */
    void keepTombstonesFrom(long offset);

    /** The path of the log dir that holds it now. */
    String dir();

    /** False if the log's dir has failed or its data is damaged. */
    boolean isOnline();
}
