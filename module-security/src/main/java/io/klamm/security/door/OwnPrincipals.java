package io.klamm.security.door;

import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.common.Configurable;
import org.apache.kafka.common.security.auth.AuthenticationContext;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.KafkaPrincipalBuilder;
import org.apache.kafka.common.utils.Utils;

/** A plug-in's way to name clients. As in Kafka, each connection has an instance of its own, so none need be thread-safe. */
final class OwnPrincipals implements Function<AuthenticationContext, KafkaPrincipal> {
    private final Class<? extends KafkaPrincipalBuilder> type;
    private final Map<String, Object> values;

    /** It makes one instance to see that it can. */
    OwnPrincipals(Class<? extends KafkaPrincipalBuilder> type, Map<String, Object> values) {
        this.type = type;
        this.values = values;
        with(builder -> builder);
    }

    @Override
    public KafkaPrincipal apply(AuthenticationContext context) {
        return with(builder -> builder.build(context));
    }

    private <R> R with(Function<KafkaPrincipalBuilder, R> work) {
        KafkaPrincipalBuilder builder = Utils.newInstance(type);
        try {
            if (builder instanceof Configurable configurable) {
                configurable.configure(values);
            }
            return work.apply(builder);
        } finally {
            if (builder instanceof AutoCloseable closeable) {
                Utils.closeQuietly(closeable, "principal.builder.class");
            }
        }
    }
}
