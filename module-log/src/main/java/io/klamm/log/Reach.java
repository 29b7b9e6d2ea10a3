package io.klamm.log;

/** How far a read may go. */
public enum Reach {
    /** To the high watermark, for a consumer. */
    COMMITTED,
    /** To the log's end, for a follower. */
    ALL
}
