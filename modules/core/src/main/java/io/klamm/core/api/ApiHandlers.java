package io.klamm.core.api;

import com.google.inject.Binder;
import com.google.inject.Scopes;
import com.google.inject.TypeLiteral;
import com.google.inject.multibindings.Multibinder;

/** How a subsystem's Guice module contributes handlers. Dispatch and ApiVersions derive from the bound set. */
public final class ApiHandlers {
    private ApiHandlers() {}

    public static void bind(Binder binder, Class<? extends ApiHandler<?, ?>> handler) {
        binder.bind(handler).in(Scopes.SINGLETON);
        Multibinder.newSetBinder(binder, new TypeLiteral<ApiHandler<?, ?>>() {})
                .addBinding()
                .to(handler);
    }
}
