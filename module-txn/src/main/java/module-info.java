/** Producer ids. */
module io.klamm.txn {}
