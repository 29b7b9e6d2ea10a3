package io.klamm.core.thread;

import io.klamm.config.LiveConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;

/** A pool that has {@code num.io.threads} threads at most, and follows that key. */
abstract class SizedPool implements Service {
    final LiveConfig config;
    final Pool pool;

    SizedPool(String name, LiveConfig config) {
        this.config = config;
        pool = new Pool(name);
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
}
