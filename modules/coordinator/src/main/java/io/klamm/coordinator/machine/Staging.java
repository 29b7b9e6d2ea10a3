package io.klamm.coordinator.machine;

import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/**
 * What became of a write inside a producer's transaction.
 *
 * @param confirm null unless nothing was written because it would be the transaction's first here. Run it once the
 *     transaction's coordinator agrees, and write again.
 */
public record Staging(Errors error, @Nullable Runnable confirm) {}
