package io.klamm.log.compaction;

import java.nio.ByteBuffer;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;

/**
 * The latest offset of each key. A key stands for 128 bits of its SHA-256 under a salt that is drawn for this map, so
 * nobody can make two keys collide, and chance does so less than once in 10^24 maps. One thread uses it.
 */
public final class KeyMap {
    public static final long ABSENT = -1;

    private static final int SLOT_BYTES = 2 * Long.BYTES + Integer.BYTES;
    private static final int MAX_SLOTS = 1 << 29;
    private static final int SALT_BYTES = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final MessageDigest digest;
    private final byte[] salt = new byte[SALT_BYTES];
    private final ByteBuffer hash;
    private final long baseOffset;
    private final long[] hashes;

    /** One more than the offset's distance from the base, so that 0 marks a free slot. */
    private final int[] offsets;

    private int room;

    /** Takes memory for {@code maxKeys} keys from {@code baseOffset} on, but no more than {@code maxBytes}. */
    public KeyMap(long baseOffset, long maxKeys, long maxBytes, double loadFactor) {
        this.baseOffset = baseOffset;
        double wanted = Math.min(Math.ceil(maxKeys / loadFactor) + 1, (double) maxBytes / SLOT_BYTES);
        int slots = (int) Math.max(2, Math.min(wanted, MAX_SLOTS));
        room = (int) Math.max(1, Math.min(slots - 1, slots * loadFactor));
        hashes = new long[2 * slots];
        offsets = new int[slots];
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
        hash = ByteBuffer.allocate(digest.getDigestLength());
        RANDOM.nextBytes(salt);
        digest.update(salt);
    }

    /** Takes the next bytes of the key that the following {@link #put}, {@link #get} or {@link #skip} is about. */
    public void feed(ByteBuffer bytes) {
        digest.update(bytes);
    }

    /** False if the map has no room for it. */
    public boolean put(long offset) {
        int slot = slotOfKey();
        if (offset - baseOffset >= Integer.MAX_VALUE || (offsets[slot] == 0 && room == 0)) {
            return false;
        }
        if (offsets[slot] == 0) {
            room--;
            hashes[2 * slot] = hash.getLong(0);
            hashes[2 * slot + 1] = hash.getLong(Long.BYTES);
        }
        offsets[slot] = (int) (offset - baseOffset + 1);
        return true;
    }

    public long get() {
        int stored = offsets[slotOfKey()];
        return stored == 0 ? ABSENT : baseOffset + stored - 1;
    }

    public void skip() {
        digest.reset();
        digest.update(salt);
    }

    private int slotOfKey() {
        try {
            digest.digest(hash.array(), 0, hash.capacity());
        } catch (DigestException e) {
            throw new IllegalStateException("the buffer has the digest's own length", e);
        }
        digest.update(salt);
        long high = hash.getLong(0);
        long low = hash.getLong(Long.BYTES);
        int slot = (int) (((high >>> 32) * offsets.length) >>> 32);
        while (offsets[slot] != 0 && (hashes[2 * slot] != high || hashes[2 * slot + 1] != low)) {
            slot = slot + 1 == offsets.length ? 0 : slot + 1;
        }
        return slot;
    }
}
