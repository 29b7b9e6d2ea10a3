package io.klamm.integration.matrix;

/** The matrix's axis of compression. */
enum Codec {
    NONE,
    GZIP,
    SNAPPY,
    LZ4,
    ZSTD;

    /** As every client spells it. */
    String setting() {
        return Cell.label(this);
    }
}
