package io.klamm.txn.api;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.txn.state.Producer;
import io.klamm.txn.state.Transactions;
import jakarta.inject.Inject;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.EndTxnRequestData;
import org.apache.kafka.common.message.EndTxnResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Commits or aborts a transaction. The request's version says which protocol its producer follows. */
@Serves(api = ApiKeys.END_TXN, minVersion = 0, maxVersion = 5)
public final class EndTxnHandler implements ApiHandler<EndTxnRequestData, EndTxnResponseData> {
    private static final int FIRST_WITH_PRODUCER_FENCED = 2;
    private static final int FIRST_WITH_NEW_EPOCHS = 5;

    private final Transactions transactions;

    @Inject
    EndTxnHandler(Transactions transactions) {
        this.transactions = transactions;
    }

    @Override
    public CompletionStage<EndTxnResponseData> handle(Caller caller, EndTxnRequestData request) {
        if (!caller.access().mayOnTransaction(AclOperation.WRITE, request.transactionalId())) {
            return completedFuture(
                    new EndTxnResponseData().setErrorCode(Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED.code()));
        }
        short version = caller.apiVersion();
        Producer sender = new Producer(request.producerId(), request.producerEpoch());
        boolean commit = request.committed();
        return transactions
                .take(
                        request.transactionalId(),
                        (rules, txn) -> version >= FIRST_WITH_NEW_EPOCHS
                                ? rules.endEpoch(txn, sender, commit)
                                : rules.endInEpoch(txn, sender, commit))
                .thenApply(step -> new EndTxnResponseData()
                        .setErrorCode(OldClients.code(step.error(), version, FIRST_WITH_PRODUCER_FENCED))
                        .setProducerId(step.producer().id())
                        .setProducerEpoch(step.producer().epoch()));
    }
}
