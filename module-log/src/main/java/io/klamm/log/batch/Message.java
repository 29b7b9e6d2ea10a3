package io.klamm.log.batch;

/**
 * Where a message of the formats before Kafka 0.11 keeps its fields. Offset, length and magic lie where a {@link Batch}
 * has them. The checksum is a CRC-32 of all that follows it. A compressed message's value is a set of messages, and its
 * offset is that of the last.
 *
 * <pre>
 *  0 offset   8 length of rest   12 checksum   16 magic   17 attributes   18 timestamp (magic 1 only), key, value
 * </pre>
 */
public final class Message {
    public static final int CHECKSUM = 12;
    public static final int ATTRIBUTES = 17;
    public static final int TIMESTAMP = 18;

    private Message() {}

    /** The size of a message with neither key nor value. */
    public static int smallestBytes(int magic) {
        return magic == 0 ? 26 : 34;
    }
}
