package io.klamm.config.value;

/** Where a value's text was written, which decides how much is forgiven. */
public enum Syntax {
    /** A request or a znode. Only what Kafka reads is accepted, so that Kafka and its tools can read what we store. */
    STORED,
    /** A properties file, the environment or the command line: units too, and slips that have one plain meaning. */
    PROPERTIES,
    /** As {@link #PROPERTIES}, with HOCON's words for true and false. */
    HOCON
}
