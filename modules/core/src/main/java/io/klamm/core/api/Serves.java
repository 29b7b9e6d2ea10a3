package io.klamm.core.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.apache.kafka.common.protocol.ApiKeys;

/**
 * The API and versions that an {@link ApiHandler} serves, and that ApiVersions therefore advertises.
 *
 * <p>The range may start below what {@code kafka-clients} reads. The network module then translates, and the handler
 * sees the usual classes, with defaults in the fields that the old version lacks.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Serves {
    ApiKeys api();

    short minVersion();

    short maxVersion();

    /**
     * Whether a request may start while earlier ones of this API on its connection have called {@link Caller#proceed}
     * and still wait for their replies. Otherwise it waits until all earlier requests are answered.
     */
    boolean pipelined() default false;
}
