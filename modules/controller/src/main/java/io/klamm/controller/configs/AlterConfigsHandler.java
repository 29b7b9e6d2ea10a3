package io.klamm.controller.configs;

import com.google.common.collect.Streams;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.common.message.AlterConfigsRequestData;
import org.apache.kafka.common.message.AlterConfigsRequestData.AlterConfigsResource;
import org.apache.kafka.common.message.AlterConfigsResponseData;
import org.apache.kafka.common.message.AlterConfigsResponseData.AlterConfigsResourceResponse;
import org.apache.kafka.common.protocol.ApiKeys;

/** Replaces all of a resource's own settings. */
@Serves(api = ApiKeys.ALTER_CONFIGS, minVersion = 0, maxVersion = 2)
public final class AlterConfigsHandler implements ApiHandler<AlterConfigsRequestData, AlterConfigsResponseData> {
    private final Alterations alterations;

    @Inject
    AlterConfigsHandler(Alterations alterations) {
        this.alterations = alterations;
    }

    @Override
    public CompletionStage<AlterConfigsResponseData> handle(Caller caller, AlterConfigsRequestData request) {
        List<Alterations.Alteration> asked = request.resources().stream()
                .map(AlterConfigsHandler::alterationOf)
                .toList();
        return alterations
                .run(caller.access(), asked, request.validateOnly())
                .thenApply(outcomes -> new AlterConfigsResponseData()
                        .setResponses(Streams.zip(
                                        asked.stream(),
                                        outcomes.stream(),
                                        (resource, outcome) -> new AlterConfigsResourceResponse()
                                                .setResourceType(resource.resourceType())
                                                .setResourceName(resource.resourceName())
                                                .setErrorCode(outcome.error().code())
                                                .setErrorMessage(outcome.message()))
                                .toList()));
    }

    private static Alterations.Alteration alterationOf(AlterConfigsResource resource) {
        List<Alterations.Asked> changes = resource.configs().stream()
                .map(entry -> new Alterations.Asked(entry.name(), entry.value(), AlterConfigOp.OpType.SET.id()))
                .toList();
        return new Alterations.Alteration(resource.resourceType(), resource.resourceName(), changes, true);
    }
}
