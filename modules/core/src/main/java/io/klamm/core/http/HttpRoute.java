package io.klamm.core.http;

import com.google.inject.Binder;
import com.google.inject.Scopes;
import com.google.inject.multibindings.Multibinder;
import java.util.concurrent.CompletionStage;

/** Serves some paths of {@code klamm.http.listener}. The listener asks for no login, so a route checks its own. */
public interface HttpRoute {
    /**
     * The path that it serves. One that ends in {@code /} also takes every path below it that no longer one claims, so
     * {@code /} gets whatever is left.
     */
    String path();

    /** Whether it is asked while the broker starts and stops. If not, the listener answers 503 then. */
    default boolean servesAlways() {
        return false;
    }

    /**
     * Runs on one of a few threads that all routes share: it may compute, but must not wait. The method is whatever the
     * client sent; a reply to HEAD loses its body. A failure is answered with 500, and 30 s without a reply with 504.
     */
    CompletionStage<HttpReply> serve(HttpCall call);

    /** Binds {@code route} as a singleton, and adds it to the listener. */
    static void bind(Binder binder, Class<? extends HttpRoute> route) {
        binder.bind(route).in(Scopes.SINGLETON);
        Multibinder.newSetBinder(binder, HttpRoute.class).addBinding().to(route);
    }
}
