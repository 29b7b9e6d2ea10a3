package io.klamm.testkit.bridge;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.security.Security;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses where the brokers of this JVM run: among the application's classes if its libraries allow that. */
public final class Engines {
    private static final String ENGINE = "io.klamm.testkit.engine.WiredEngine";
    private static @Nullable Engine chosen;

    private Engines() {}

    public static synchronized Engine get() {
        if (chosen == null) {
            try {
                chosen = choose();
            } catch (IOException | ReflectiveOperationException e) {
                throw new IllegalStateException("The broker's classes cannot be loaded: " + e, e);
            }
        }
        return chosen;
    }

    private static Engine choose() throws IOException, ReflectiveOperationException {
        ClassLoader application = Engines.class.getClassLoader();
        BundledLibraries libraries = BundledLibraries.read();
        Optional<URL> zooKeeper = BundledLibraries.contestedZooKeeper(application);
        if (zooKeeper.isEmpty() && libraries.areAllAmong(application)) {
            return create(application);
        }
        ClassLoader own = new IsolatingLoader(
                Stream.concat(libraries.unpack().stream(), zooKeeper.stream()).toList(), application);
        Engines.class.getModule().addExports(Engines.class.getPackageName(), own.getUnnamedModule());
        keepProvidersFromTheApplication(own);
        return within(own, Engine.class, create(own));
    }

    private static Engine create(ClassLoader loader) throws ReflectiveOperationException {
        return Class.forName(ENGINE, true, loader)
                .asSubclass(Engine.class)
                .getConstructor()
                .newInstance();
    }

    /**
     * Kafka's login modules register SASL providers for the whole JVM when they are loaded, and the first of a name
     * wins. The application's clients cannot use those of another release, and the broker needs none.
     */
    private static void keepProvidersFromTheApplication(ClassLoader own) throws ClassNotFoundException {
        for (String module : List.of("plain.Plain", "scram.Scram", "oauthbearer.OAuthBearer")) {
            Class.forName("org.apache.kafka.common.security." + module + "LoginModule", true, own);
        }
        Stream.of(Security.getProviders())
                .filter(provider -> own.equals(provider.getClass().getClassLoader()))
                .forEach(provider -> Security.removeProvider(provider.getName()));
    }

    /** Kafka and JAAS find classes through the context loader, which the broker's threads inherit from the caller. */
    private static <T> T within(ClassLoader own, Class<T> type, Object target) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Thread thread = Thread.currentThread();
                    ClassLoader before = thread.getContextClassLoader();
                    thread.setContextClassLoader(own);
                    try {
                        Object result = method.invoke(target, arguments);
                        return type == Engine.class && method.getReturnType().isInterface()
                                ? within(own, method.getReturnType(), result)
                                : result;
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    } finally {
                        thread.setContextClassLoader(before);
                    }
                }));
    }
}
