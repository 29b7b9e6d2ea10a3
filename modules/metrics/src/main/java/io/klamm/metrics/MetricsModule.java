package io.klamm.metrics;

import com.google.inject.AbstractModule;
import io.klamm.metrics.http.BrokerPhase;
import io.klamm.metrics.http.Health;
import io.klamm.core.http.HttpAddress;
import io.klamm.metrics.http.HttpListener;
import io.klamm.core.http.HttpRoute;
import com.google.inject.multibindings.Multibinder;
import io.klamm.core.http.ReadyCheck;
import io.klamm.core.lifecycle.Service;
import com.codahale.metrics.MetricRegistry;
import com.google.inject.Scopes;
/** Binds the broker's {@link MetricRegistry} and the HTTP listener. It is installed last, to be the last to serve. */
public final class MetricsModule extends AbstractModule {
    @Override
    protected void configure() {
        bind(MetricRegistry.class).in(Scopes.SINGLETON);

        Service.bind(binder(), HttpListener.class);
        bind(HttpAddress.class).to(HttpListener.class);
        Service.bind(binder(), BrokerPhase.class);
        Multibinder.newSetBinder(binder(), ReadyCheck.class);
        HttpRoute.bind(binder(), Health.class);
    }
}
