package io.klamm.core.quota;

import io.klamm.core.api.Caller;
import org.apache.kafka.common.protocol.ApiMessage;

/** One connection's dealings with the quotas. The connection's loop owns it. */
public interface Account {
    /** Counts a request that is about to be handled. */
    Meter begin(Caller caller, ApiMessage request, int sizeBytes);

    /** For how many more milliseconds no request may start. A change of quotas can shorten it. */
    long mutedMs();
}
