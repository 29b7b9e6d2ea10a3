package io.klamm.group.classic;

import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/** The answer to a SyncGroup, for any version. */
public record SyncResult(
        Errors error,
        @Nullable String protocolType,
        @Nullable String protocol,
        Bytes assignment) {
    public static SyncResult refused(Errors error) {
        return new SyncResult(error, null, null, Member.NO_ASSIGNMENT);
    }
}
