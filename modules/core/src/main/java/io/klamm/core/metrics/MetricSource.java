package io.klamm.core.metrics;

import com.google.inject.Binder;
import com.google.inject.multibindings.Multibinder;

/**
 * Says how a subsystem's metrics are read. The subsystem itself only adds to counters and {@link Spread}s, and all
 * that can be read from its state is read when somebody asks.
 */
public interface MetricSource {
    /**
     * Called once, after {@code Stage.CONTROLLER}. What it declares is read from any thread but an event loop, until
     * that stage stops.
     */
    void declare(Catalog catalog);

    static void bind(Binder binder, Class<? extends MetricSource> source) {
        Multibinder.newSetBinder(binder, MetricSource.class).addBinding().to(source);
    }
}
