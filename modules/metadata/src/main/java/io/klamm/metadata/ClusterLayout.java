package io.klamm.metadata;

/** How this cluster stores what Klamm has stored in more than one way. It is known from {@code Stage.ZOOKEEPER} on. */
public interface ClusterLayout {
    /**
     * Whether a group or a transactional id is placed by its hash without the sign bit, where Kafka takes the absolute
     * value. That holds for a cluster whose {@code /klamm} was made without data, since its records lie that way.
     */
    boolean masksKeyHashes();
}
