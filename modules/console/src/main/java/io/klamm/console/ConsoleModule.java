package io.klamm.console;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.Multibinder;
import io.klamm.core.http.HttpRoute;
import io.klamm.core.lifecycle.Service;

/** Adds the console to the HTTP listener. Install it only where it is switched on. */
public final class ConsoleModule extends AbstractModule {
    @Override
    protected void configure() {
        Service.bind(binder(), ConsoleRoute.class);
        Multibinder.newSetBinder(binder(), HttpRoute.class).addBinding().to(ConsoleRoute.class);
    }
}
