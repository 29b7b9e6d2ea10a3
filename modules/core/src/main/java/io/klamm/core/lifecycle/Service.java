package io.klamm.core.lifecycle;

import com.google.inject.Binder;
import com.google.inject.Scopes;
import com.google.inject.multibindings.Multibinder;

/** Something that a broker starts and stops. Constructors take no resource: threads, ports and files begin here. */
public interface Service {
    Stage stage();

    /**
     * Returns once later stages can rely on this one.
     *
     * @throws BootException for a cause that the operator can put right
     */
    void start() throws Exception;

    /** Releases all that {@link #start} took. It is also called after a start that failed half way. */
    void stop() throws Exception;

    /** Like {@link #stop}, but saves nothing and tells nobody, as if the process had died. */
    default void kill() throws Exception {
        stop();
    }

    /** Binds {@code service} as a singleton, and adds it to the broker's life cycle. */
    static void bind(Binder binder, Class<? extends Service> service) {
        binder.bind(service).in(Scopes.SINGLETON);
        Multibinder.newSetBinder(binder, Service.class).addBinding().to(service);
    }
}
