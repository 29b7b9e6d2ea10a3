package io.klamm.integration.simulation;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A record batch, reduced to what replication looks at.
 *
 * @param id tells it from every other that was produced
 */
record Entry(long baseOffset, int count, int leaderEpoch, int id) {
    static final int BYTES = Long.BYTES + 3 * Integer.BYTES;

    long endOffset() {
        return baseOffset + count;
    }

    static ByteBuffer encode(List<Entry> entries) {
        ByteBuffer bytes = ByteBuffer.allocate(entries.size() * BYTES);
        entries.forEach(entry -> bytes.putLong(entry.baseOffset)
                .putInt(entry.count)
                .putInt(entry.leaderEpoch)
                .putInt(entry.id));
        return bytes.flip();
    }

    static List<Entry> decode(ByteBuffer encoded) {
        List<Entry> entries = new ArrayList<>();
        for (ByteBuffer bytes = encoded.duplicate(); bytes.hasRemaining(); ) {
            entries.add(new Entry(bytes.getLong(), bytes.getInt(), bytes.getInt(), bytes.getInt()));
        }
        return entries;
    }
}
