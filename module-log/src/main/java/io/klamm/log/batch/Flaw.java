package io.klamm.log.batch;

/** The faults of a producer's batch that Kafka counts apart, each with the name of its meter. */
public enum Flaw {
    MAGIC("InvalidMagicNumberRecordsPerSec"),
    CHECKSUM("InvalidMessageCrcRecordsPerSec"),
    OFFSET_OR_SEQUENCE("InvalidOffsetOrSequenceRecordsPerSec"),
    NO_KEY("NoKeyCompactedTopicRecordsPerSec");

    private final String meter;

    Flaw(String meter) {
        this.meter = meter;
    }

    public String meter() {
        return meter;
    }
}
