package io.klamm.txn.api;

import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Access;
import io.klamm.txn.state.Transactions;
import io.klamm.txn.state.Txn;
import jakarta.inject.Inject;
import java.util.LinkedHashSet;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DescribeTransactionsRequestData;
import org.apache.kafka.common.message.DescribeTransactionsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Shows transactional ids with their transactions. One that is named twice is shown once. */
@Serves(api = ApiKeys.DESCRIBE_TRANSACTIONS, minVersion = 0, maxVersion = 0)
public final class DescribeTransactionsHandler
        implements ApiHandler<DescribeTransactionsRequestData, DescribeTransactionsResponseData> {
    private final Transactions transactions;

    @Inject
    DescribeTransactionsHandler(Transactions transactions) {
        this.transactions = transactions;
    }

    @Override
    public CompletionStage<DescribeTransactionsResponseData> handle(
            Caller caller, DescribeTransactionsRequestData request) {
        return transactions
                .coordinator()
                .callAllowed(
                        new LinkedHashSet<>(request.transactionalIds()),
                        id -> caller.access().mayOnTransaction(AclOperation.DESCRIBE, id),
                        Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED,
                        DescribeTransactionsHandler::refusal,
                        (shard, turn, id) -> describe(id, shard.all().get(id), caller.access()))
                .thenApply(states -> new DescribeTransactionsResponseData().setTransactionStates(states));
    }

    private static DescribeTransactionsResponseData.TransactionState refusal(String id, Errors error) {
        boolean invalid = id.isEmpty() && error != Errors.TRANSACTIONAL_ID_AUTHORIZATION_FAILED;
        return new DescribeTransactionsResponseData.TransactionState()
                .setTransactionalId(id)
                .setErrorCode((invalid ? Errors.INVALID_REQUEST : error).code());
    }

    private static DescribeTransactionsResponseData.TransactionState describe(
            String id, @Nullable Txn txn, Access access) {
        if (txn == null) {
            return refusal(id, Errors.TRANSACTIONAL_ID_NOT_FOUND);
        }
        DescribeTransactionsResponseData.TransactionState state =
                new DescribeTransactionsResponseData.TransactionState()
                        .setTransactionalId(id)
                        .setTransactionState(txn.phase().label())
                        .setTransactionTimeoutMs(txn.timeoutMs())
                        .setTransactionStartTimeMs(txn.startedMs())
                        .setProducerId(txn.producer().id())
                        .setProducerEpoch(txn.producer().epoch());
        Maps.filterKeys(Multimaps.index(txn.partitions(), TopicPartition::topic).asMap(), access::seesTopic)
                .forEach((topic, partitions) -> state.topics()
                        .add(new DescribeTransactionsResponseData.TopicData()
                                .setTopic(topic)
                                .setPartitions(partitions.stream()
                                        .map(TopicPartition::partition)
                                        .toList())));
        return state;
    }
}
