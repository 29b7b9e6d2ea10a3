package io.klamm.log;

import org.apache.kafka.common.protocol.Errors;

/** The answer to a search by time. As on the wire, the numbers are -1 where no record matches or there is an error. */
public record FoundOffset(Errors error, long timestamp, long offset, int leaderEpoch) {
    public static FoundOffset none(Errors error) {
        return new FoundOffset(error, -1, -1, -1);
    }
}
