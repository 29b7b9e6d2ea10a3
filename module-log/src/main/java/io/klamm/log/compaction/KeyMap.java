package io.klamm.log.compaction;

/** The latest offset of each key, by the two halves of its {@link KeyHash}. One thread uses it. */
final class KeyMap {
    private static final int SLOT_BYTES = 2 * Long.BYTES + Integer.BYTES;
    private static final int MAX_SLOTS = 1 << 29;

    private final long baseOffset;
    private final long[] hashes;

    /** One more than the offset's distance from the base, so that 0 marks a free slot. */
    private final int[] offsets;

    private int room;

    /** Takes memory for {@code keys} keys from {@code baseOffset} on. */
    KeyMap(long baseOffset, long keys, double loadFactor) {
        this.baseOffset = baseOffset;
        int slots = (int) Math.min(Math.ceil(Math.max(1, keys) / loadFactor) + 1, MAX_SLOTS);
        room = (int) Math.min(slots - 1, Math.max(1, keys));
        hashes = new long[2 * slots];
        offsets = new int[slots];
    }

    static long keysThatFit(CleanerTools tools) {
        return Math.max(1, (long) (Math.min(tools.mapBytes() / SLOT_BYTES, MAX_SLOTS) * tools.loadFactor()));
    }

    /** False if the map has no room for it. */
    boolean put(long high, long low, long offset) {
        int slot = slotOf(high, low);
        if (offset - baseOffset >= Integer.MAX_VALUE || (offsets[slot] == 0 && room == 0)) {
            return false;
        }
        if (offsets[slot] == 0) {
            room--;
            hashes[2 * slot] = high;
            hashes[2 * slot + 1] = low;
        }
        offsets[slot] = (int) (offset - baseOffset + 1);
        return true;
    }

    /** Whether the key is known at a later offset than {@code offset}. */
    boolean hasLater(long high, long low, long offset) {
        int stored = offsets[slotOf(high, low)];
        return stored != 0 && baseOffset + stored - 1 > offset;
    }

    private int slotOf(long high, long low) {
        int slot = (int) (((high >>> 32) * offsets.length) >>> 32);
        while (offsets[slot] != 0 && (hashes[2 * slot] != high || hashes[2 * slot + 1] != low)) {
            slot = slot + 1 == offsets.length ? 0 : slot + 1;
        }
        return slot;
    }
}
