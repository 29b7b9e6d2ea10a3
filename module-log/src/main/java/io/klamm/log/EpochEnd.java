package io.klamm.log;

/** A leader epoch of a log, and the offset at which the next one begins, or else the log ends. */
public record EpochEnd(int leaderEpoch, long endOffset) {
    public static final EpochEnd UNKNOWN = new EpochEnd(-1, -1);
}
