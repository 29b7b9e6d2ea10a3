package io.klamm.replica.partition;

/** What is counted for each topic, with the name and the unit of Kafka's meter. */
enum Flow {
    MESSAGES_IN("MessagesInPerSec", "messages"),
    BYTES_IN("BytesInPerSec", "bytes"),
    BYTES_OUT("BytesOutPerSec", "bytes"),
    BYTES_REJECTED("BytesRejectedPerSec", "bytes"),
    PRODUCES("TotalProduceRequestsPerSec", "requests"),
    FAILED_PRODUCES("FailedProduceRequestsPerSec", "requests"),
    FETCHES("TotalFetchRequestsPerSec", "requests"),
    FAILED_FETCHES("FailedFetchRequestsPerSec", "requests"),
    PRODUCE_CONVERSIONS("ProduceMessageConversionsPerSec", "requests");

    private final String meter;
    private final String eventType;

    Flow(String meter, String eventType) {
        this.meter = meter;
        this.eventType = eventType;
    }

    String meter() {
        return meter;
    }

    String eventType() {
        return eventType;
    }
}
