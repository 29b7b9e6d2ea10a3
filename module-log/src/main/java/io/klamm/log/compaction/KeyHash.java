package io.klamm.log.compaction;

import java.nio.ByteBuffer;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;

/**
 * Stands for a key by 128 bits of its SHA-256, under a salt that is drawn for one cleaning. So nobody can make two keys
 * collide, and chance does so less than once in 10^20 cleanings. One thread uses it.
 */
final class KeyHash {
    private static final int SALT_BYTES = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final MessageDigest digest;
    private final byte[] salt = new byte[SALT_BYTES];
    private final ByteBuffer hash;

    KeyHash() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
        hash = ByteBuffer.allocate(digest.getDigestLength());
        RANDOM.nextBytes(salt);
        digest.update(salt);
    }

    void feed(ByteBuffer bytes) {
        digest.update(bytes);
    }

    /** Ends the key that was fed, whose hash is then {@link #high} and {@link #low}. */
    void finish() {
        try {
            digest.digest(hash.array(), 0, hash.capacity());
        } catch (DigestException e) {
            throw new IllegalStateException("the buffer has the digest's own length", e);
        }
        digest.update(salt);
    }

    long high() {
        return hash.getLong(0);
    }

    long low() {
        return hash.getLong(Long.BYTES);
    }
}
