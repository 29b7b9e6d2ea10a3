/** Partitions and their watermarks; Produce, Fetch and ListOffsets. */
module io.klamm.replica {}
