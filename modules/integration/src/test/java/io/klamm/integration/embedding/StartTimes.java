package io.klamm.integration.embedding;

import io.klamm.testkit.KlammCluster;
import io.klamm.testkit.TestBroker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs how long brokers take to become ready in this JVM. It runs only when it is named, and first in its JVM. */
class StartTimes {
    private static final Logger LOG = LoggerFactory.getLogger(StartTimes.class);
    private static final int STARTS = 11;

    @Test
    void measure() throws Exception {
        time("one broker", TestBroker::start);
        time(
                "one broker with a topic and a user",
                () -> KlammCluster.builder()
                        .topic("orders", 3)
                        .user("alice", "secret")
                        .start());
        time(
                "three brokers with a topic",
                () -> KlammCluster.builder().brokers(3).topic("orders", 3).start());
    }

    private static void time(String what, Supplier<AutoCloseable> start) throws Exception {
        List<Long> tookMs = new ArrayList<>();
        for (int i = 0; i < STARTS; i++) {
            long startNanos = System.nanoTime();
            AutoCloseable started = start.get();
            tookMs.add(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos));
            started.close();
        }
        LOG.info("Starts of {} took {} ms", what, tookMs);
    }
}
