import org.jspecify.annotations.NullMarked;

/** Producer ids. Each broker hands them out from a block that is its alone, so that none is ever given twice. */
@NullMarked
module io.klamm.txn {
    requires transitive io.klamm.core;
    requires com.google.common;
    requires io.klamm.metadata;

    exports io.klamm.txn to
            io.klamm.broker;

    opens io.klamm.txn.producerids to
            com.google.guice;
}
