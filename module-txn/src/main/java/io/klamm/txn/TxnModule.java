package io.klamm.txn;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import io.klamm.core.api.ApiHandlers;
import io.klamm.core.api.Features;
import io.klamm.core.api.TxnChecks;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.metrics.MetricSource;
import io.klamm.txn.api.AddOffsetsToTxnHandler;
import io.klamm.txn.api.AddPartitionsToTxnHandler;
import io.klamm.txn.api.DescribeTransactionsHandler;
import io.klamm.txn.api.EndTxnHandler;
import io.klamm.txn.api.InitProducerIdHandler;
import io.klamm.txn.api.ListTransactionsHandler;
import io.klamm.txn.api.TxnFeatures;
import io.klamm.txn.post.CoordinatorChecks;
import io.klamm.txn.post.MarkerRounds;
import io.klamm.txn.post.Post;
import io.klamm.txn.post.TxnMetrics;
import io.klamm.txn.producerids.ProducerIds;
import io.klamm.txn.state.MarkerSender;
import io.klamm.txn.state.Transactions;

/** Producer ids, and the transaction coordinator. It runs on {@code CoordinatorModule}. */
public final class TxnModule extends AbstractModule {
    @Override
    protected void configure() {
        bind(ProducerIds.class).in(Scopes.SINGLETON);
        Service.bind(binder(), Post.class);
        Service.bind(binder(), Transactions.class);
        bind(MarkerSender.class).to(MarkerRounds.class).in(Scopes.SINGLETON);
        bind(CoordinatorChecks.class).in(Scopes.SINGLETON);
        bind(TxnChecks.class).to(CoordinatorChecks.class);
        MetricSource.bind(binder(), TxnMetrics.class);
        bind(Features.class).to(TxnFeatures.class);
        ApiHandlers.bind(binder(), InitProducerIdHandler.class);
        ApiHandlers.bind(binder(), AddPartitionsToTxnHandler.class);
        ApiHandlers.bind(binder(), AddOffsetsToTxnHandler.class);
        ApiHandlers.bind(binder(), EndTxnHandler.class);
        ApiHandlers.bind(binder(), DescribeTransactionsHandler.class);
        ApiHandlers.bind(binder(), ListTransactionsHandler.class);
    }
}
