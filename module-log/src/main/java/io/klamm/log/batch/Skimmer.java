package io.klamm.log.batch;

/**
 * A cursor for the quick check of ordinary records, whose varints have one or two bytes. It lives in one method, so the
 * compiler keeps it in registers.
 */
final class Skimmer {
    /** It may read this far beyond a record that is not what it announces. */
    static final int OVERRUN_BYTES = 16;

    /** A length of -1, as {@link #zigzag} gives it. */
    static final int NULL = 1;

    private final byte[] bytes;
    int at;

    Skimmer(byte[] bytes, int at) {
        this.bytes = bytes;
        this.at = at;
    }

    /** Whether a result of {@link #zigzag} stands for 0 or more, which is half of it. */
    static boolean isCount(int zigzag) {
        return (zigzag & (Integer.MIN_VALUE | 1)) == 0;
    }

    /** The next varint, undecoded. Negative if it has more than two bytes. */
    int zigzag() {
        int first = bytes[at++];
        return first >= 0 ? first : (first & 0x7F) | bytes[at++] << 7;
    }

    /** Passes over a field of that length, and says whether it ends by {@code end}. */
    boolean skip(int zigzag, int end) {
        if (zigzag != NULL) {
            if (!isCount(zigzag)) {
                return false;
            }
            at += zigzag >> 1;
        }
        return at <= end;
    }
}
