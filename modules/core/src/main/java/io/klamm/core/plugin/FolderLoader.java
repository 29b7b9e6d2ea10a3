package io.klamm.core.plugin;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The jars of one folder under {@code plugins/}. Its own libraries come before the broker's, except those whose classes
 * pass between the two.
 */
final class FolderLoader extends URLClassLoader {
    private static final List<String> SHARED = List.of(
            "java.",
            "javax.",
            "jdk.",
            "org.w3c.",
            "org.xml.",
            "org.ietf.",
            "io.klamm.core.",
            "org.apache.kafka.",
            "org.slf4j.",
            "com.google.inject.",
            "jakarta.inject.",
            "com.codahale.metrics.");

    static {
        registerAsParallelCapable();
    }

    FolderLoader(String name, URL[] jars, ClassLoader parent) {
        super(name, jars, parent);
    }

    boolean holds(String className) {
        return findResource(className.replace('.', '/') + ".class") != null;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (SHARED.stream().anyMatch(name::startsWith) || !holds(name)) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> all = Collections.list(findResources(name));
        all.addAll(Collections.list(getParent().getResources(name)));
        return Collections.enumeration(all);
    }
}
