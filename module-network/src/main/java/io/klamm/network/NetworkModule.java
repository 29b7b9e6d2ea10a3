package io.klamm.network;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import com.google.inject.multibindings.Multibinder;
import io.klamm.core.api.ApiHandlers;
import io.klamm.core.api.Peers;
import io.klamm.core.identity.AdvertisedEndpoints;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.spi.RequestHandler;
import io.klamm.network.connection.BudgetMetrics;
import io.klamm.network.connection.Connections;
import io.klamm.network.counts.ListenerCounts;
import io.klamm.network.counts.RequestCounts;
import io.klamm.network.dispatch.ApiVersionsHandler;
import io.klamm.network.dispatch.Routes;
import io.klamm.network.listen.Advertised;
import io.klamm.network.listen.Listeners;
import io.klamm.network.listen.Serving;
import io.klamm.network.listen.Transport;
import io.klamm.network.login.SaslAuthenticateHandler;
import io.klamm.network.login.SaslHandshakeHandler;
import io.klamm.network.peer.NettyPeers;
import io.netty.buffer.PooledByteBufAllocator;

/** Binds the listeners, and dispatch to whichever handlers other modules have bound. */
public final class NetworkModule extends AbstractModule {
    /** Loads the native library and the pool of buffers, which the first listener otherwise would. */
    public static void loadNetty() {
        Transport unused = Transport.best();
        PooledByteBufAllocator.DEFAULT.directBuffer().release();
    }

    @Override
    protected void configure() {
        Multibinder.newSetBinder(binder(), RequestHandler.class);
        bind(Routes.class).in(Scopes.SINGLETON);
        bind(Connections.class).in(Scopes.SINGLETON);

        Service.bind(binder(), Listeners.class);
        Service.bind(binder(), Serving.class);
        bind(RequestCounts.class).in(Scopes.SINGLETON);
        bind(ListenerCounts.class).in(Scopes.SINGLETON);
        MetricSource.bind(binder(), RequestCounts.class);
        MetricSource.bind(binder(), ListenerCounts.class);
        MetricSource.bind(binder(), BudgetMetrics.class);

        bind(Peers.class).to(NettyPeers.class);
        bind(Advertised.class).in(Scopes.SINGLETON);
        bind(AdvertisedEndpoints.class).to(Advertised.class);

        ApiHandlers.bind(binder(), ApiVersionsHandler.class);
        ApiHandlers.bind(binder(), SaslHandshakeHandler.class);
        ApiHandlers.bind(binder(), SaslAuthenticateHandler.class);
    }
}
