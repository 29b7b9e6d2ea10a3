package io.klamm.metrics;

import com.codahale.metrics.MetricRegistry;
import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import com.google.inject.multibindings.Multibinder;
import io.klamm.core.http.HttpAddress;
import io.klamm.core.http.HttpRoute;
import io.klamm.core.http.ReadyCheck;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.metrics.MetricSource;
import io.klamm.metrics.http.BrokerPhase;
import io.klamm.metrics.http.Health;
import io.klamm.metrics.http.HttpListener;
import io.klamm.metrics.prometheus.MetricsPage;
import io.klamm.metrics.publish.BrokerFacts;
import io.klamm.metrics.publish.LiveRegistry;
import io.klamm.metrics.publish.Publisher;
import io.klamm.metrics.publish.Reporters;
import io.klamm.metrics.series.Tables;

/** Binds the broker's {@link MetricRegistry}, its other readers, and the HTTP listener. It is installed last, to be the last to serve. */
public final class MetricsModule extends AbstractModule {
    @Override
    protected void configure() {
        bind(Tables.class).in(Scopes.SINGLETON);
        bind(LiveRegistry.class).in(Scopes.SINGLETON);
        bind(MetricRegistry.class).to(LiveRegistry.class);
        bind(BrokerFacts.class).in(Scopes.SINGLETON);
        MetricSource.bind(binder(), BrokerFacts.class);
        Service.bind(binder(), Publisher.class);
        Service.bind(binder(), Reporters.class);

        Service.bind(binder(), HttpListener.class);
        bind(HttpAddress.class).to(HttpListener.class);
        Service.bind(binder(), BrokerPhase.class);
        Multibinder.newSetBinder(binder(), ReadyCheck.class);
        HttpRoute.bind(binder(), Health.class);
        HttpRoute.bind(binder(), MetricsPage.class);
    }
}
