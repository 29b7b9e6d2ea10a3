package io.klamm.core.security;

import org.apache.kafka.common.protocol.Errors;

/** Words for the log of a broker whose own request has failed on another. */
public final class BrokerDenial {
    private BrokerDenial() {}

    /** The error's name, with the remedy if it is a denial. */
    public static String explain(Errors error) {
        return error == Errors.CLUSTER_AUTHORIZATION_FAILED || error == Errors.TOPIC_AUTHORIZATION_FAILED
                ? error + "; this broker's principal needs ClusterAction on the cluster, or a place in super.users"
                : error.toString();
    }
}
