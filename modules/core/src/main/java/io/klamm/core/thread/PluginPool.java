package io.klamm.core.thread;

import io.klamm.config.LiveConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.PluginThreads;
import jakarta.inject.Inject;

/** The threads for plug-ins, of which none exists until a task comes. Each connection queues at most one task. */
public final class PluginPool implements PluginThreads, Service {
    private final LiveConfig config;
    private final Pool pool = new Pool("plugin");

    @Inject
    PluginPool(LiveConfig config) {
        this.config = config;
    }

    @Override
    public Stage stage() {
        return Stage.THREADS;
    }

    @Override
    public void start() {
        config.watch(all -> all.threads().ioThreads(), pool::resize);
        pool.resize(config.current().threads().ioThreads());
    }

    @Override
    public void stop() throws InterruptedException {
        pool.stop();
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }
}
