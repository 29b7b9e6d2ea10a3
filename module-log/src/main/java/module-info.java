/** Segments, indexes, recovery, producer state and log dirs. */
module io.klamm.log {}
