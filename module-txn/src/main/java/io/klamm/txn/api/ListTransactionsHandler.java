package io.klamm.txn.api;

import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.collect.Sets;
import io.klamm.coordinator.format.ClientPattern;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Access;
import io.klamm.core.time.IoThreads;
import io.klamm.txn.state.Phase;
import io.klamm.txn.state.Transactions;
import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.ListTransactionsRequestData;
import org.apache.kafka.common.message.ListTransactionsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/** Lists the transactional ids that this broker coordinates. An empty filter lets everything through. */
@Serves(api = ApiKeys.LIST_TRANSACTIONS, minVersion = 0, maxVersion = 2)
public final class ListTransactionsHandler
        implements ApiHandler<ListTransactionsRequestData, ListTransactionsResponseData> {
    /** Clients know two more, which an id is only ever passing through. */
    private static final Set<String> KNOWN_STATES = Stream.concat(
                    Arrays.stream(Phase.values()).map(Phase::label), Stream.of("Dead", "PrepareEpochFence"))
            .collect(toUnmodifiableSet());

    private final Transactions transactions;
    private final IoThreads ioThreads;

    @Inject
    ListTransactionsHandler(Transactions transactions, IoThreads ioThreads) {
        this.transactions = transactions;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<ListTransactionsResponseData> handle(Caller caller, ListTransactionsRequestData request) {
        Set<String> states = new LinkedHashSet<>(request.stateFilters());
        Set<Long> producerIds = new HashSet<>(request.producerIdFilters());
        return transactions
                .coordinator()
                .callAll(ListTransactionsHandler::refusal, (shard, turn) -> {
                    ListTransactionsResponseData part = new ListTransactionsResponseData();
                    shard.all().forEach((id, txn) -> {
                        if ((states.isEmpty() || states.contains(txn.phase().label()))
                                && (producerIds.isEmpty()
                                        || producerIds.contains(txn.producer().id()))
                                && (request.durationFilter() < 0
                                        || turn.wallMs() - txn.startedMs() > request.durationFilter())) {
                            part.transactionStates()
                                    .add(new ListTransactionsResponseData.TransactionState()
                                            .setTransactionalId(id)
                                            .setProducerId(txn.producer().id())
                                            .setTransactionState(txn.phase().label()));
                        }
                    });
                    return part;
                })
                .thenApplyAsync(
                        parts -> merge(parts, request.transactionalIdPattern(), caller.access())
                                .setUnknownStateFilters(List.copyOf(Sets.difference(states, KNOWN_STATES))),
                        ioThreads);
    }

    private static ListTransactionsResponseData refusal(Errors error) {
        return new ListTransactionsResponseData().setErrorCode(error.code());
    }

    /** A list with a partition missing would pass for complete, so the client has to ask again. */
    private static ListTransactionsResponseData merge(
            List<ListTransactionsResponseData> parts, @Nullable String pattern, Access access) {
        Predicate<String> matches;
        try {
            matches = pattern == null || pattern.isEmpty() ? id -> true : ClientPattern.compile(pattern)::matches;
        } catch (IllegalArgumentException e) {
            return refusal(Errors.INVALID_REGULAR_EXPRESSION);
        }
        ListTransactionsResponseData whole = new ListTransactionsResponseData();
        for (ListTransactionsResponseData part : parts) {
            if (part.errorCode() != Errors.NONE.code() && part.errorCode() != Errors.NOT_COORDINATOR.code()) {
                return part;
            }
            part.transactionStates().stream()
                    .filter(state -> access.mayQuietly(
                            AclOperation.DESCRIBE, ResourceType.TRANSACTIONAL_ID, state.transactionalId()))
                    .filter(state -> matches.test(state.transactionalId()))
                    .forEach(whole.transactionStates()::add);
        }
        return whole;
    }
}
