package io.klamm.benchmarks.load;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LedgerTest {
    private final Ledger ledger = new Ledger(new long[] {100}, 10);

    @BeforeEach
    void sendThreeBatches() {
        ledger.sent.add(30, 0, 0);
        ledger.acknowledged(0, 120);
        ledger.acknowledged(0, 100);
    }

    @Test
    void offsetThatIsAcknowledgedTwiceIsCaught() {
        assertThatThrownBy(() -> ledger.acknowledged(0, 100)).hasMessageContaining("Two batches");
    }

    @Test
    void settlesOnlyOnceTheBatchesTileThePartitionUpToItsEnd() {
        assertThatThrownBy(() -> ledger.settle(new long[] {130})).hasMessageContaining("gap");

        ledger.acknowledged(0, 110);

        assertThatThrownBy(() -> ledger.settle(new long[] {120})).hasMessageContaining("end offset");
        ledger.settle(new long[] {130});
    }
}
