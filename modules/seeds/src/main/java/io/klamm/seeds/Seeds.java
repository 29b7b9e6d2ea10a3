package io.klamm.seeds;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Runs a property once for each of a row of seeds. {@code -Dklamm.seed=N} sets the first, and {@code -Dklamm.runs=N}
 * how many there are. A failure names its seed.
 */
public final class Seeds {
    /** Throws where it does not hold. */
    public interface Property {
        void check(Random random) throws Exception;
    }

    private Seeds() {}

    public static void forEach(int usualRuns, Property property) {
        long first = Long.getLong("klamm.seed", 1);
        int runs = Integer.getInteger("klamm.runs", usualRuns);
        for (long seed = first; seed < first + runs; seed++) {
            try {
                // Neighbouring seeds would otherwise begin with nearly the same numbers.
                property.check(new Random(new SplittableRandom(seed).nextLong()));
            } catch (Exception | AssertionError failure) {
                throw new AssertionError("Repeat with -Dklamm.runs=1 -Dklamm.seed=" + seed + ": " + failure, failure);
            }
        }
    }

    public static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A copy with a few bytes changed, added or cut, favouring those that lengths and counts are sensitive to. */
    public static byte[] mutate(Random random, byte[] original) {
        byte[] bytes = original.clone();
        for (int changes = 1 + random.nextInt(3); changes > 0 && bytes.length > 0; changes--) {
            int at = random.nextInt(bytes.length);
            int end = Math.min(bytes.length, at + 1 + random.nextInt(5));
            switch (random.nextInt(7)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
                case 1 -> bytes[at] = (byte) random.nextInt();
                case 2 -> Arrays.fill(bytes, at, end, (byte) 0xFF);
                case 3 -> Arrays.fill(bytes, at, end, (byte) 0x7F);
                case 4 -> Arrays.fill(bytes, at, end, (byte) 0);
                case 5 -> bytes = Arrays.copyOf(bytes, at);
                default ->
                    bytes = ByteBuffer.allocate(bytes.length + end - at)
                            .put(bytes, 0, end)
                            .put(bytes, at, bytes.length - at)
                            .array();
            }
        }
        return bytes;
    }
}
