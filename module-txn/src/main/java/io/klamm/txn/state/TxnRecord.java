package io.klamm.txn.state;

import org.jspecify.annotations.Nullable;

/** A record of {@code __transaction_state}. A null value forgets the id. */
public record TxnRecord(String transactionalId, @Nullable Txn value) {}
