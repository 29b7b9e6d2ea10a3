package io.klamm.quota.admin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Streams;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Outcome;
import io.klamm.metadata.admin.Refusal;
import io.klamm.quota.rule.Entity;
import jakarta.inject.Inject;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.AlterClientQuotasRequestData;
import org.apache.kafka.common.message.AlterClientQuotasResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Sets and removes quotas, which are in force on this broker when it answers. */
@Serves(api = ApiKeys.ALTER_CLIENT_QUOTAS, minVersion = 0, maxVersion = 1)
public final class AlterQuotasHandler
        implements ApiHandler<AlterClientQuotasRequestData, AlterClientQuotasResponseData> {
    private final AdminWriter writer;

    @Inject
    AlterQuotasHandler(AdminWriter writer) {
        this.writer = writer;
    }

    @Override
    public CompletionStage<AlterClientQuotasResponseData> handle(Caller caller, AlterClientQuotasRequestData request) {
        List<AlterClientQuotasRequestData.EntryData> entries = request.entries();
        CompletionStage<List<Outcome<Entity>>> done = caller.access().mayOnCluster(AclOperation.ALTER_CONFIGS)
                ? writer.run(
                        entries,
                        new AdminWriter.Mode(request.validateOnly(), AdminWriter.Mode.READ_BACK.timeoutMs()),
                        mirror -> new QuotaChanges(mirror.entities(), entries)::plan)
                : completedFuture(Collections.nCopies(
                        entries.size(), Outcome.refused(Refusal.of(Errors.CLUSTER_AUTHORIZATION_FAILED))));
        return done.thenApply(outcomes -> new AlterClientQuotasResponseData()
                .setEntries(Streams.zip(entries.stream(), outcomes.stream(), AlterQuotasHandler::resultOf)
                        .toList()));
    }

    private static AlterClientQuotasResponseData.EntryData resultOf(
            AlterClientQuotasRequestData.EntryData asked, Outcome<Entity> outcome) {
        return new AlterClientQuotasResponseData.EntryData()
                .setErrorCode(outcome.error().code())
                .setErrorMessage(outcome.message())
                .setEntity(asked.entity().stream()
                        .map(part -> new AlterClientQuotasResponseData.EntityData()
                                .setEntityType(part.entityType())
                                .setEntityName(part.entityName()))
                        .toList());
    }
}
