package io.klamm.benchmarks.load;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** A greedy LZ4 compressor, so that the workload's bytes do not change with a library's version. */
final class Lz4Frame {
    private static final int HEADER_BYTES = 7;
    private static final int MIN_MATCH = 4;

    /** The format ends a block with at least this many literals. */
    private static final int LAST_LITERALS = 5;

    /** No match may begin this near to a block's end. */
    private static final int LAST_MATCH = 12;

    private Lz4Frame() {}

    /** One frame with one block, for at most 64 KiB. */
    static byte[] of(byte[] plain) {
        ByteBuffer in = ByteBuffer.wrap(plain);
        ByteBuffer out = ByteBuffer.allocate(2 * plain.length + 64);
        // The magic, independent blocks, blocks of 64 KiB, the checksum of those two, and room for the block's size.
        out.putInt(0x04224D18)
                .put((byte) 0x60)
                .put((byte) 0x40)
                .put((byte) 0x82)
                .putInt(0);
        Map<Integer, Integer> lastSeen = new HashMap<>();
        int anchor = 0;
        int at = 0;
        while (at < plain.length - LAST_MATCH) {
            Integer earlier = lastSeen.put(in.getInt(at), at);
            if (earlier == null) {
                at++;
                continue;
            }
            int length = MIN_MATCH;
            while (at + length < plain.length - LAST_LITERALS && plain[earlier + length] == plain[at + length]) {
                length++;
            }
            putLiterals(out, plain, anchor, at - anchor, length - MIN_MATCH);
            putLongLength(out.putShort(Short.reverseBytes((short) (at - earlier))), length - MIN_MATCH);
            at += length;
            anchor = at;
        }
        putLiterals(out, plain, anchor, plain.length - anchor, 0);
        out.putInt(HEADER_BYTES, Integer.reverseBytes(out.position() - HEADER_BYTES - 4))
                .putInt(0);
        return Arrays.copyOf(out.array(), out.position());
    }

    private static void putLiterals(ByteBuffer out, byte[] plain, int from, int count, int nextMatch) {
        putLongLength(out.put((byte) ((Math.min(count, 15) << 4) | Math.min(nextMatch, 15))), count);
        out.put(plain, from, count);
    }

    /** What a token's four bits cannot hold. */
    private static void putLongLength(ByteBuffer out, int length) {
        for (int rest = length - 15; rest >= 0; rest -= 255) {
            out.put((byte) Math.min(rest, 255));
        }
    }
}
