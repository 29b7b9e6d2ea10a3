package io.klamm.metadata;

import java.util.concurrent.CompletionStage;

/** Hands out producer ids from Kafka's {@code /latest_producer_id_block}. */
public interface ProducerIdBlocks {
    /** A block that nobody else is ever given. It fails if ZooKeeper stays out of reach; asking again is safe. */
    CompletionStage<Block> next();

    /** The ids from {@code first} to {@code last}, both included. */
    record Block(long first, long last) {}
}
