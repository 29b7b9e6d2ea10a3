package io.klamm.core.spi;

/**
 * A part of a {@link KlammModule} that runs as long as the broker, such as a reporter of metrics. Add it to Guice's set
 * of this type.
 */
public interface ModuleService {
    /** It is called before the first client is served. What it throws stops the boot. */
    void start() throws Exception;

    /** It is called after the last client has gone, and also after a start that threw. */
    void stop() throws Exception;
}
