package io.klamm.core.thread;

import io.klamm.config.LiveConfig;
import io.klamm.core.time.PluginThreads;
import jakarta.inject.Inject;

/** The threads for plug-ins, of which none exists until a task comes. Each connection queues at most one task. */
public final class PluginPool extends SizedPool implements PluginThreads {
    @Inject
    PluginPool(LiveConfig config) {
        super("plugin", config);
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }
}
