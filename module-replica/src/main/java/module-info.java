import org.jspecify.annotations.NullMarked;

/** Partitions and their watermarks; Produce, Fetch and ListOffsets. */
@NullMarked
module io.klamm.replica {
    requires transitive io.klamm.core;

    exports io.klamm.replica to io.klamm.coordinator, io.klamm.broker;
}
