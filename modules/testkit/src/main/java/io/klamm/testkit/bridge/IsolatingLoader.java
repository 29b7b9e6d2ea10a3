package io.klamm.testkit.bridge;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ResolvedModule;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Shares only the JDK, SLF4J and this package with the application. It prefers its own jars, and defines any other
 * class of the application anew, so that Klamm and the test's plug-ins link against those jars.
 */
final class IsolatingLoader extends URLClassLoader {
    private static final List<String> SHARED = List.of("org.slf4j.", IsolatingLoader.class.getPackageName() + ".");

    static {
        registerAsParallelCapable();
    }

    private final ClassLoader application;

    IsolatingLoader(List<URL> libraries, ClassLoader application) throws MalformedURLException {
        super("klamm", libraries.toArray(URL[]::new), getPlatformClassLoader());
        this.application = application;
        // A named module hides its resources from other class loaders.
        for (ResolvedModule module : ModuleLayer.boot().configuration().modules()) {
            Optional<URI> location = module.reference().location();
            if (module.name().startsWith("io.klamm.") && location.isPresent()) {
                addURL(location.get().toURL());
            }
        }
    }

    /** On the module path, the parent would hand out the application's classes too. */
    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (SHARED.stream().anyMatch(name::startsWith)) {
            return application.loadClass(name);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            String file = name.replace('.', '/') + ".class";
            if (super.findResource(file) != null) {
                return findClass(name);
            }
            URL source = application.getResource(file);
            return source == null || source.getProtocol().equals("jrt")
                    ? getParent().loadClass(name)
                    : define(name, file);
        }
    }

    private Class<?> define(String name, String file) throws ClassNotFoundException {
        try (InputStream in = application.getResourceAsStream(file)) {
            byte[] code = requireNonNull(in, file).readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : application.getResource(name);
    }

    /** The application's services count, but not the native code of its own releases of the libraries. */
    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> found = Collections.list(findResources(name));
        if (found.isEmpty() || name.startsWith("META-INF/services/")) {
            found.addAll(Collections.list(application.getResources(name)));
        }
        return Collections.enumeration(found);
    }
}
