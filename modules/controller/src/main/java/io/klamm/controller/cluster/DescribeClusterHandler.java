package io.klamm.controller.cluster;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.security.Access;
import io.klamm.core.tags.KlammTag;
import io.klamm.core.tags.VitalSigns;
import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DescribeClusterRequestData;
import org.apache.kafka.common.message.DescribeClusterResponseData;
import org.apache.kafka.common.message.DescribeClusterResponseData.DescribeClusterBroker;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Tells the cluster's id, brokers and controller. */
@Serves(api = ApiKeys.DESCRIBE_CLUSTER, minVersion = 0, maxVersion = 2)
public final class DescribeClusterHandler
        implements ApiHandler<DescribeClusterRequestData, DescribeClusterResponseData> {
    private static final byte BROKER_ENDPOINTS = 1;
    private static final byte CONTROLLER_ENDPOINTS = 2;

    private final Images images;
    private final LocalBroker local;
    private final VitalSigns vitals;

    @Inject
    DescribeClusterHandler(Images images, LocalBroker local, VitalSigns vitals) {
        this.vitals = vitals;
        this.images = images;
        this.local = local;
    }

    @Override
    public CompletionStage<DescribeClusterResponseData> handle(Caller caller, DescribeClusterRequestData request) {
        DescribeClusterResponseData reply = new DescribeClusterResponseData();
        if (request.endpointType() != BROKER_ENDPOINTS) {
            Errors error = request.endpointType() == CONTROLLER_ENDPOINTS
                    ? Errors.MISMATCHED_ENDPOINT_TYPE
                    : Errors.UNSUPPORTED_ENDPOINT_TYPE;
            return CompletableFuture.completedStage(reply.setErrorCode(error.code())
                    .setErrorMessage("This is a broker's endpoint; use bootstrap.servers."));
        }
        if (KlammTag.isIn(request) && caller.access().mayOnClusterQuietly(AclOperation.DESCRIBE)) {
            vitals.now().addTo(reply);
        }
        ClusterImage image = images.current();
        for (BrokerImage broker : image.brokers().values()) {
            Endpoint endpoint = broker.endpoint(caller.listenerName());
            if (endpoint != null) {
                reply.brokers()
                        .add(new DescribeClusterBroker()
                                .setBrokerId(broker.id())
                                .setHost(endpoint.host())
                                .setPort(endpoint.port())
                                .setRack(broker.rack()));
            }
        }
        return CompletableFuture.completedStage(reply.setClusterId(local.clusterId())
                .setControllerId(image.controllerId())
                .setClusterAuthorizedOperations(
                        request.includeClusterAuthorizedOperations()
                                ? caller.access().operationsOnCluster()
                                : Access.NOT_ASKED));
    }
}
