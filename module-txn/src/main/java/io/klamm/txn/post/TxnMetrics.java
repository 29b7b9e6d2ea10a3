package io.klamm.txn.post;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.time.Clock;
import io.klamm.txn.state.Transactions;
import io.klamm.txn.state.Txn;
import jakarta.inject.Inject;
import java.util.LongSummaryStatistics;
import java.util.concurrent.CompletionStage;

/** The metrics of the transactions that this broker coordinates, and of the checks that its partitions ask for. */
public final class TxnMetrics implements MetricSource {
    private final Transactions transactions;
    private final CoordinatorChecks checks;
    private final Clock clock;

    @Inject
    TxnMetrics(Transactions transactions, CoordinatorChecks checks, Clock clock) {
        this.transactions = transactions;
        this.checks = checks;
        this.clock = clock;
    }

    @Override
    public void declare(Catalog catalog) {
        catalog.of(catalog.survey(new LongSummaryStatistics(), this::openSinceMs))
                .under("klamm:type=Transactions")
                .gauge("Open", open -> open.current().getCount())
                .gauge(
                        "OldestOpenAgeSeconds",
                        open -> Math.max(0, clock.wallMs() - open.current().getMin()) / 1_000.0);
        catalog.of(transactions.coordinator())
                .under("kafka.server:type=transaction-coordinator-metrics")
                .averageAndMax("partition-load-time", coordinator -> coordinator.loadTimesMs());
        catalog.of(checks)
                .under("kafka.server:type=AddPartitionsToTxnManager")
                .meter("VerificationFailureRate", "failures", all -> all.failures.sum())
                .millis("VerificationTimeMs", all -> all.nanos.counts());
    }

    /** A transaction is open until its last marker is written. */
    private CompletionStage<LongSummaryStatistics> openSinceMs() {
        return transactions
                .coordinator()
                .callAll(
                        refusal -> new LongSummaryStatistics(),
                        (shard, turn) -> shard.all().values().stream()
                                .filter(txn -> !txn.phase().isIdle() && txn.startedMs() != Txn.NOT_STARTED)
                                .mapToLong(Txn::startedMs)
                                .summaryStatistics())
                .thenApply(parts -> {
                    LongSummaryStatistics all = new LongSummaryStatistics();
                    parts.forEach(all::combine);
                    return all;
                });
    }
}
