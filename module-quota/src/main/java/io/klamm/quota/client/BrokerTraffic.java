package io.klamm.quota.client;

import io.klamm.core.api.Caller;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.AddPartitionsToTxnRequestData;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.FetchRequestData;
import org.apache.kafka.common.message.WriteTxnMarkersRequestData;
import org.apache.kafka.common.protocol.ApiMessage;

/** The requests that brokers send each other, which no client quota may delay. */
final class BrokerTraffic {
    private static final short FIRST_VERIFYING_VERSION = 4;

    /** How a broker names its software when it greets another, or ends a parked fetch. */
    private static final String OWN_SOFTWARE = "klamm";

    private BrokerTraffic() {}

    /** Anyone can send such a request, so it is exempt only from a principal that may act as a broker. */
    static boolean isExempt(Caller caller, ApiMessage request) {
        return isOfBrokers(request, caller.apiVersion())
                && caller.access().mayOnClusterQuietly(AclOperation.CLUSTER_ACTION);
    }

    private static boolean isOfBrokers(ApiMessage request, short version) {
        if (request instanceof FetchRequestData fetch) {
            return fetch.replicaId() >= 0 || fetch.replicaState().replicaId() >= 0;
        }
        if (request instanceof ApiVersionsRequestData greeting) {
            return greeting.clientSoftwareName().equals(OWN_SOFTWARE);
        }
        return request instanceof WriteTxnMarkersRequestData
                || (request instanceof AddPartitionsToTxnRequestData && version >= FIRST_VERIFYING_VERSION);
    }
}
