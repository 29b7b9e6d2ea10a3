package io.klamm.testkit;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** Runs the cluster of a {@link KlammTest} for as long as the class or method that carries it. */
public final class KlammExtension
        implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback, ParameterResolver {
    private static final ExtensionContext.Namespace CLUSTERS = ExtensionContext.Namespace.create(KlammExtension.class);

    /** Not closeable, since some releases of JUnit close what a store holds and some do not. */
    private record Held(KlammCluster cluster, String ownerId) {}

    /** For JUnit, which finds it through {@link KlammTest}. */
    public KlammExtension() {}

    @Override
    public void beforeAll(ExtensionContext context) {
        startIfAnnotated(context);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        if (!startIfAnnotated(context)) {
            held(context).ifPresent(shared -> shared.cluster().heal());
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        closeOwn(context);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        closeOwn(context);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == KlammCluster.class || type == TestBroker.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        // With one instance for all tests, the constructor runs before beforeAll.
        startIfAnnotated(context);
        KlammCluster cluster = held(context)
                .orElseThrow(() ->
                        new ParameterResolutionException("No @KlammTest covers " + parameter.getDeclaringExecutable()))
                .cluster();
        return parameter.getParameter().getType() == TestBroker.class ? cluster.broker(1) : cluster;
    }

    private static boolean startIfAnnotated(ExtensionContext context) {
        Optional<KlammTest> wanted = AnnotationSupport.findAnnotation(context.getElement(), KlammTest.class);
        if (wanted.isPresent() && own(context).isEmpty()) {
            context.getStore(CLUSTERS).put(Held.class, new Held(start(wanted.get()), context.getUniqueId()));
        }
        return wanted.isPresent();
    }

    private static KlammCluster start(KlammTest wanted) {
        KlammCluster.Builder builder =
                KlammCluster.builder().brokers(wanted.brokers()).settings(parse(wanted.settings()));
        for (KlammTest.Topic topic : wanted.topics()) {
            builder.topic(topic.name(), topic.partitions(), topic.replicas(), parse(topic.settings()));
        }
        for (KlammTest.User user : wanted.users()) {
            builder.user(user.name(), user.password());
        }
        return builder.start();
    }

    private static Map<String, String> parse(String[] lines) {
        Map<String, String> settings = new HashMap<>();
        for (String line : lines) {
            int equals = line.indexOf('=');
            if (equals < 1) {
                throw new ExtensionConfigurationException(
                        "@KlammTest has the setting \"" + line + "\"; it must be key=value");
            }
            settings.put(
                    line.substring(0, equals).strip(),
                    line.substring(equals + 1).strip());
        }
        return settings;
    }

    /** That of this context, or else of the nearest one around it. */
    private static Optional<Held> held(ExtensionContext context) {
        return Optional.ofNullable(context.getStore(CLUSTERS).get(Held.class, Held.class));
    }

    private static Optional<Held> own(ExtensionContext context) {
        return held(context).filter(held -> held.ownerId().equals(context.getUniqueId()));
    }

    private static void closeOwn(ExtensionContext context) {
        own(context).ifPresent(held -> held.cluster().close());
    }
}
