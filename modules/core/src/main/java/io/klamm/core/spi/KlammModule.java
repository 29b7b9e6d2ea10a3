package io.klamm.core.spi;

import com.google.inject.Module;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/**
 * An extension of the broker, which a jar in {@code plugins/} provides through {@link java.util.ServiceLoader}.
 *
 * <p>Its bindings may replace {@link AccessControl}, and add to the sets of {@link RequestHandler}s and {@link
 * ModuleService}s. What it binds may inject {@link AccessControl} and Dropwizard's {@code MetricRegistry}.
 */
public interface KlammModule {
    /** Its own settings, which stand among the broker's. No name may be one of the broker's or another module's. */
    default ConfigDef keys() {
        return new ConfigDef();
    }

    /**
     * It must take no thread, port or file, since {@code klamm modules} calls it too.
     *
     * @param settings the checked values of {@link #keys}
     */
    Module bindings(AbstractConfig settings);
}
