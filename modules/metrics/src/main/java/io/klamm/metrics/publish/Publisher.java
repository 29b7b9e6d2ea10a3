package io.klamm.metrics.publish;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.klamm.config.LiveConfig;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.metrics.series.Tables;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one thread behind all metrics. Each second of real time it samples them, and brings their readers up to date. While nobody follows them, one second in five is enough. It begins a second after the boot, and ends before the subsystems that it reads.
 */
public final class Publisher implements Service, Executor {
    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);
    private static final int TICKS_PER_SURVEY = 10;
    private static final int SECONDS_PER_UNREAD_TICK = 5;
    private static final long STOP_SECONDS = 10;

    private final Tables tables;
    private final LiveRegistry registry;
    private final Reporters reporters;
    private final LiveConfig config;
    private final LocalBroker broker;
    private final BrokerFacts facts;
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1,
            new ThreadFactoryBuilder()
                    .setNameFormat("klamm-metrics")
                    .setDaemon(true)
                    .build());
    private @Nullable Jmx jmx;
    private volatile boolean scraped;
    private long seconds;
    private long ticks;
    private long nextSurveyTick;

    @Inject
    Publisher(
            Tables tables,
            LiveRegistry registry,
            Reporters reporters,
            LiveConfig config,
            LocalBroker broker,
            BrokerFacts facts) {
        this.tables = tables;
        this.registry = registry;
        this.reporters = reporters;
        this.config = config;
        this.broker = broker;
        this.facts = facts;
        thread.setRemoveOnCancelPolicy(true);
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    @Override
    public Stage stage() {
        return Stage.CONTROLLER;
    }

    @Override
    public void start() {
        registry.open();
        Future<?> unused = thread.scheduleWithFixedDelay(() -> tables.guarded(this::tick), 1, 1, SECONDS);
    }

    private void tick() {
        if (jmx == null) {
            jmx = new Jmx(broker, facts);
        }
        if (seconds++ % SECONDS_PER_UNREAD_TICK != 0
                && !scraped
                && !jmx.isRead()
                && !registry.isRead()
                && reporters.isEmpty()) {
            return;
        }
        tables.tick(ticks++);
        if ((jmx.isRead() || registry.isRead()) && ticks >= nextSurveyTick) {
            nextSurveyTick = ticks + TICKS_PER_SURVEY;
            Future<?> unused = tables.survey();
        }
        reporters.follow();
        jmx.follow(tables.all(), Reporters.wantJmx(config.current().metrics()));
        if (registry.isRead()) {
            registry.follow();
        }
    }

    @Override
    public void execute(Runnable task) {
        thread.execute(task);
    }

    /** Completes once every survey has answered or had its time, and the tables show that. */
    public CompletableFuture<Void> surveyed() {
        scraped = true;
        return completedFuture(tables)
                .thenComposeAsync(
                        all -> {
                            CompletableFuture<Void> answers = all.survey();
                            Future<?> limit =
                                    thread.schedule(() -> tables.giveUp(answers), Tables.SURVEY_MS, MILLISECONDS);
                            return answers.thenRun(() -> limit.cancel(false));
                        },
                        thread)
                .thenRunAsync(tables::refresh, thread);
    }

    @Override
    public void stop() throws InterruptedException {
        thread.execute(() -> {
            thread.shutdown();
            if (jmx != null) {
                jmx.close();
            }
            registry.close();
        });
        if (!thread.awaitTermination(STOP_SECONDS, SECONDS)) {
            LOG.warn("The metrics are still being published {} s after the stop", STOP_SECONDS);
        }
    }
}
