package io.klamm.log.partition;

/**
 * What a log dir's checkpoints say of one log.
 *
 * @param recoveryPoint everything below it is flushed; -1 if the checkpoint is lost
 * @param cleanedUpTo the first offset that compaction has not looked at
 */
public record Marks(long startOffset, long recoveryPoint, long highWatermark, long cleanedUpTo) {
    public static final Marks NEW = new Marks(0, 0, 0, 0);
}
