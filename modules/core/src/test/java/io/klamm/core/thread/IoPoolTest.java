package io.klamm.core.thread;

import static org.assertj.core.api.Assertions.assertThat;

import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IoPoolTest {
    private final LiveConfig config =
            new LiveConfig(BrokerConfig.of(Map.of("num.io.threads", "2", "log.dirs", "/a,/b")));
    private final IoPool pool = new IoPool(config);
    private final CompletableFuture<Void> diskAnswers = new CompletableFuture<>();

    @BeforeEach
    void start() {
        pool.start();
    }

    @AfterEach
    void stop() throws InterruptedException {
        diskAnswers.complete(null);
        pool.stop();
    }

    @Test
    void dirThatHangsStarvesNoOtherAndCatchesUpLater() throws InterruptedException {
        CountDownLatch hung = new CountDownLatch(10);
        for (int i = 0; i < 10; i++) {
            pool.execute("/a", () -> {
                diskAnswers.join();
                hung.countDown();
            });
        }
        CountDownLatch healthy = new CountDownLatch(1);
        pool.execute("/b", healthy::countDown);

        assertThat(healthy.await(30, TimeUnit.SECONDS)).isTrue();
        diskAnswers.complete(null);
        assertThat(hung.await(30, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void raisedThreadCountStartsQueuedTasks() throws InterruptedException {
        CountDownLatch running = new CountDownLatch(4);
        for (int i = 0; i < 4; i++) {
            pool.execute(() -> {
                running.countDown();
                diskAnswers.join();
            });
        }

        config.apply(Map.of("num.io.threads", "4"), Map.of(), Assertions::fail);

        assertThat(running.await(30, TimeUnit.SECONDS)).isTrue();
    }
}
