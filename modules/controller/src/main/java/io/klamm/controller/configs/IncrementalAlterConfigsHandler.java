package io.klamm.controller.configs;

import com.google.common.collect.Streams;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.message.IncrementalAlterConfigsRequestData;
import org.apache.kafka.common.message.IncrementalAlterConfigsRequestData.AlterConfigsResource;
import org.apache.kafka.common.message.IncrementalAlterConfigsResponseData;
import org.apache.kafka.common.message.IncrementalAlterConfigsResponseData.AlterConfigsResourceResponse;
import org.apache.kafka.common.protocol.ApiKeys;

/** Changes some of a resource's own settings, and leaves the rest. */
@Serves(api = ApiKeys.INCREMENTAL_ALTER_CONFIGS, minVersion = 0, maxVersion = 1)
public final class IncrementalAlterConfigsHandler
        implements ApiHandler<IncrementalAlterConfigsRequestData, IncrementalAlterConfigsResponseData> {
    private final Alterations alterations;

    @Inject
    IncrementalAlterConfigsHandler(Alterations alterations) {
        this.alterations = alterations;
    }

    @Override
    public CompletionStage<IncrementalAlterConfigsResponseData> handle(
            Caller caller, IncrementalAlterConfigsRequestData request) {
        List<Alterations.Alteration> asked = request.resources().stream()
                .map(IncrementalAlterConfigsHandler::alterationOf)
                .toList();
        return alterations
                .run(caller.access(), asked, request.validateOnly())
                .thenApply(outcomes -> new IncrementalAlterConfigsResponseData()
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
                .map(entry -> new Alterations.Asked(entry.name(), entry.value(), entry.configOperation()))
                .toList();
        return new Alterations.Alteration(resource.resourceType(), resource.resourceName(), changes, false);
    }
}
