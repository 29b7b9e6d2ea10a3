package io.klamm.core;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import io.klamm.core.lifecycle.Lifecycle;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.plugin.Plugins;
import io.klamm.core.thread.IoPool;
import io.klamm.core.thread.IoPoolMetrics;
import io.klamm.core.thread.PluginPool;
import io.klamm.core.thread.SystemScheduler;
import io.klamm.core.time.Clock;
import io.klamm.core.time.IoThreads;
import io.klamm.core.time.PluginThreads;
import io.klamm.core.time.Scheduler;

/** Binds time, the shared threads and the life cycle. */
public final class CoreModule extends AbstractModule {
    @Override
    protected void configure() {
        bind(Lifecycle.class).in(Scopes.SINGLETON);
        bind(Clock.class).toInstance(Clock.SYSTEM);

        Service.bind(binder(), SystemScheduler.class);
        bind(Scheduler.class).to(SystemScheduler.class);
        Service.bind(binder(), IoPool.class);
        bind(IoThreads.class).to(IoPool.class);
        Service.bind(binder(), PluginPool.class);
        bind(PluginThreads.class).to(PluginPool.class);
        Service.bind(binder(), Plugins.class);
        MetricSource.bind(binder(), IoPoolMetrics.class);
    }
}
