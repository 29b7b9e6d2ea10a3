package io.klamm.txn.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.coordinator.machine.Coordinators;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.txn.state.Producer;
import io.klamm.txn.state.Step;
import io.klamm.txn.state.Transactions;
import jakarta.inject.Inject;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.AddOffsetsToTxnRequestData;
import org.apache.kafka.common.message.AddOffsetsToTxnResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.FindCoordinatorRequest;

/** Adds the partition of {@code __consumer_offsets} that holds a group to a transaction. */
@Serves(api = ApiKeys.ADD_OFFSETS_TO_TXN, minVersion = 0, maxVersion = 4)
public final class AddOffsetsToTxnHandler
        implements ApiHandler<AddOffsetsToTxnRequestData, AddOffsetsToTxnResponseData> {
    private static final int FIRST_WITH_PRODUCER_FENCED = 2;

    private final Transactions transactions;
    private final Coordinators coordinators;

    @Inject
    AddOffsetsToTxnHandler(Transactions transactions, Coordinators coordinators) {
        this.transactions = transactions;
        this.coordinators = coordinators;
    }

    @Override
    public CompletionStage<AddOffsetsToTxnResponseData> handle(Caller caller, AddOffsetsToTxnRequestData request) {
        if (!caller.access().mayOnTransaction(AclOperation.WRITE, request.transactionalId())) {
            return denial(Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED);
        }
        if (!caller.access().mayOnGroup(AclOperation.READ, request.groupId())) {
            return denial(Errors.GROUP_AUTHORIZATION_FAILED);
        }
        Producer sender = new Producer(request.producerId(), request.producerEpoch());
        return coordinators
                .ensurePartitionOf(FindCoordinatorRequest.CoordinatorType.GROUP, request.groupId())
                .thenCompose(partition -> transactions.take(
                        request.transactionalId(), (rules, txn) -> rules.add(txn, sender, Set.of(partition))))
                // The log says why the topic cannot be created.
                .exceptionally(failure -> Step.refused(Errors.COORDINATOR_NOT_AVAILABLE))
                .thenApply(step -> new AddOffsetsToTxnResponseData()
                        .setErrorCode(OldClients.code(step.error(), caller.apiVersion(), FIRST_WITH_PRODUCER_FENCED)));
    }

    private static CompletionStage<AddOffsetsToTxnResponseData> denial(Errors error) {
        return completedFuture(new AddOffsetsToTxnResponseData().setErrorCode(error.code()));
    }
}
