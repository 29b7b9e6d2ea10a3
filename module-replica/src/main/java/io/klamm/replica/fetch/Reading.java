package io.klamm.replica.fetch;

import io.klamm.core.api.FileSlice;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.protocol.Errors;

/**
 * One partition's part of a reply.
 *
 * @param more whether records were left behind
 */
record Reading(FetchResponseData.PartitionData answer, boolean more) {
    int sizeBytes() {
        return answer.records().sizeInBytes();
    }

    /** Whether it tells the client to do other than read on. */
    boolean redirects() {
        return answer.errorCode() != Errors.NONE.code()
                || answer.divergingEpoch().epoch() >= 0
                || answer.preferredReadReplica() >= 0;
    }

    void release() {
        if (answer.records() instanceof FileSlice slice) {
            slice.release();
        }
    }
}
