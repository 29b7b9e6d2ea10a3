package io.klamm.log;

/** How far a read may go. */
public enum Reach {
    /** To the last stable offset, with the aborted transactions, for a consumer that reads only what is committed. */
    STABLE,
    /** To the high watermark, for a consumer. */
    COMMITTED,
    /** To the log's end, for a follower. */
    ALL
}
