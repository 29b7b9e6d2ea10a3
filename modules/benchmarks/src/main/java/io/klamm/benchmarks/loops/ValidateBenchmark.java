package io.klamm.benchmarks.loops;

import io.klamm.config.BrokerConfig;
import io.klamm.config.TopicConfig;
import io.klamm.log.AppendOrigin;
import io.klamm.log.Blocking;
import io.klamm.log.batch.BadBatchException;
import io.klamm.log.batch.ValidBatch;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;

/** Validates one produced batch, as an event loop does. */
public class ValidateBenchmark extends HotLoop {
    private final TopicConfig config = BrokerConfig.of(Map.of()).topic(Map.of());
    private final long nowMs = System.currentTimeMillis();

    @Benchmark
    public ValidBatch validate(Produced produced) throws BadBatchException {
        return ValidBatch.of(produced.next(), AppendOrigin.CLIENT, config, nowMs, Blocking.FORBIDDEN);
    }
}
