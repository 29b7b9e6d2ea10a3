package io.klamm.metadata.identity;

import io.klamm.core.identity.LocalBroker;
import io.klamm.core.time.IoThreads;
import io.klamm.metadata.ProducerIdBlocks;
import io.klamm.metadata.session.Rejection;
import io.klamm.metadata.session.Store;
import io.klamm.metadata.session.StoreException;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Takes each block by a conditional write, so brokers that race get different ones. */
public final class StoredProducerIdBlocks implements ProducerIdBlocks {
    private static final int BLOCK_SIZE = 1_000;

    private final Store store;
    private final LocalBroker broker;
    private final IoThreads ioThreads;

    @Inject
    StoredProducerIdBlocks(Store store, LocalBroker broker, IoThreads ioThreads) {
        this.store = store;
        this.broker = broker;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<Block> next() {
        return CompletableFuture.supplyAsync(this::take, ioThreads);
    }

    private Block take() {
        while (true) {
            Znode latest = store.read(Znodes.PRODUCER_ID_BLOCK);
            if (latest == null) {
                throw unusable("it has been removed");
            }
            Block block = after(latest);
            String text = SmallNodes.producerIdBlockText(broker.id(), block.first(), block.last());
            Optional<Rejection> rejection =
                    store.commit(List.of(Write.set(Znodes.PRODUCER_ID_BLOCK, text, latest.version())));
            if (rejection.isEmpty()) {
                return block;
            }
            if (!rejection.get().conflict()) {
                throw unusable(rejection.get().toString());
            }
        }
    }

    private static Block after(Znode latest) {
        try {
            long last = SmallNodes.lastProducerId(latest.text());
            if (last > Long.MAX_VALUE - BLOCK_SIZE) {
                throw unusable("all ids are taken");
            }
            return new Block(last + 1, last + BLOCK_SIZE);
        } catch (BadZnodeException e) {
            // Starting again from 0 would give new producers the ids, and so the sequences, of old ones.
            throw unusable(String.valueOf(e.getMessage()));
        }
    }

    private static StoreException unusable(String cause) {
        return new StoreException("The znode " + Znodes.PRODUCER_ID_BLOCK + " gives no producer ids: " + cause);
    }
}
