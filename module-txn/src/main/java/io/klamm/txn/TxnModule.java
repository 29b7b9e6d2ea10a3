package io.klamm.txn;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import io.klamm.core.api.ApiHandlers;
import io.klamm.txn.producerids.InitProducerIdHandler;
import io.klamm.txn.producerids.ProducerIds;

/** Producer ids for idempotent producers. */
public final class TxnModule extends AbstractModule {
    @Override
    protected void configure() {
        bind(ProducerIds.class).in(Scopes.SINGLETON);

        ApiHandlers.bind(binder(), InitProducerIdHandler.class);
    }
}
