package io.klamm.quota.admin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Lists;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.time.IoThreads;
import io.klamm.metadata.admin.Refusal;
import io.klamm.quota.rule.Entity;
import io.klamm.quota.rule.RuleBook;
import io.klamm.quota.rule.Rules;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DescribeClientQuotasRequestData;
import org.apache.kafka.common.message.DescribeClientQuotasRequestData.ComponentData;
import org.apache.kafka.common.message.DescribeClientQuotasResponseData;
import org.apache.kafka.common.message.DescribeClientQuotasResponseData.EntityData;
import org.apache.kafka.common.message.DescribeClientQuotasResponseData.EntryData;
import org.apache.kafka.common.message.DescribeClientQuotasResponseData.ValueData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Lists the quotas that are stored. It reads the rule book, which holds no credential. */
@Serves(api = ApiKeys.DESCRIBE_CLIENT_QUOTAS, minVersion = 0, maxVersion = 1)
public final class DescribeQuotasHandler
        implements ApiHandler<DescribeClientQuotasRequestData, DescribeClientQuotasResponseData> {
    private static final byte BY_NAME = 0;
    private static final byte THE_DEFAULT = 1;
    private static final byte ANY = 2;

    private final RuleBook book;
    private final IoThreads ioThreads;

    @Inject
    DescribeQuotasHandler(Rules rules, IoThreads ioThreads) {
        book = rules.book();
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<DescribeClientQuotasResponseData> handle(
            Caller caller, DescribeClientQuotasRequestData request) {
        try {
            if (!caller.access().mayOnCluster(AclOperation.DESCRIBE_CONFIGS)) {
                throw Refusal.of(Errors.CLUSTER_AUTHORIZATION_FAILED);
            }
            EntityTypes.check(
                    Lists.transform(request.components(), ComponentData::entityType), Errors.UNSUPPORTED_VERSION);
            request.components().forEach(DescribeQuotasHandler::check);
        } catch (Refusal refusal) {
            return completedFuture(new DescribeClientQuotasResponseData()
                    .setErrorCode(refusal.error().code())
                    .setErrorMessage(refusal.getMessage())
                    .setEntries(null));
        }
        return CompletableFuture.supplyAsync(() -> describe(request), ioThreads);
    }

    private static void check(ComponentData component) {
        byte type = component.matchType();
        if (type < BY_NAME || type > ANY || (type == BY_NAME) != (component.match() != null)) {
            throw new Refusal(
                    Errors.INVALID_REQUEST, "A filter's match type must be 0 with a name, or 1 or 2 without one.");
        }
    }

    private DescribeClientQuotasResponseData describe(DescribeClientQuotasRequestData request) {
        List<EntryData> entries = new ArrayList<>();
        book.all().forEach((entity, quotas) -> {
            Map<String, Entity.Name> parts = EntityTypes.partsOf(entity);
            if ((!request.strict() || parts.size() == request.components().size())
                    && request.components().stream()
                            .allMatch(component -> matches(component, parts.get(component.entityType())))) {
                EntryData entry = new EntryData();
                parts.forEach((type, name) ->
                        entry.entity().add(new EntityData().setEntityType(type).setEntityName(name.text())));
                new TreeMap<>(quotas)
                        .forEach((kind, value) -> entry.values()
                                .add(new ValueData().setKey(kind.key()).setValue(value)));
                entries.add(entry);
            }
        });
        return new DescribeClientQuotasResponseData().setErrorMessage(null).setEntries(entries);
    }

    private static boolean matches(ComponentData component, Entity.@Nullable Name name) {
        return name != null
                && switch (component.matchType()) {
                    case BY_NAME -> component.match().equals(name.text());
                    case THE_DEFAULT -> name.text() == null;
                    default -> true;
                };
    }
}
