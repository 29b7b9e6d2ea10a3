package io.klamm.core.plugin;

import io.klamm.config.PluginConfig;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.text.UserText;
import java.io.IOException;
import java.lang.module.InvalidModuleDescriptorException;
import java.lang.module.ModuleDescriptor;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Finds a class on the class path, or else in the folder under {@code plugins/} that holds it. As a thread's context
 * class loader it also serves what {@code kafka-clients} and JAAS load by name. It defines no class itself.
 */
public final class PluginFolders extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final List<FolderLoader> folders = new ArrayList<>();
    private final List<Path> jars = new ArrayList<>();

    /** {@code plugins} need not exist. The jars that lie directly in it are expected on {@code parent}'s class path. */
    public PluginFolders(Path plugins, ClassLoader parent) {
        super("plugins", parent);
        try {
            jars.addAll(entries(plugins, PluginFolders::isJar));
            for (Path folder : entries(plugins, Files::isDirectory)) {
                List<URL> urls = new ArrayList<>(List.of(folder.toUri().toURL()));
                for (Path jar : entries(folder, PluginFolders::isJar)) {
                    jars.add(jar);
                    urls.add(jar.toUri().toURL());
                }
                folders.add(new FolderLoader("plugins/" + folder.getFileName(), urls.toArray(URL[]::new), parent));
            }
        } catch (IOException e) {
            throw new BootException("The plug-ins in " + plugins + " cannot be read: " + Causes.of(e) + ".", e);
        }
    }

    private static List<Path> entries(Path folder, Predicate<Path> wanted) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(wanted).sorted().toList();
        }
    }

    private static boolean isJar(Path file) {
        return file.toString().endsWith(".jar") && Files.isRegularFile(file);
    }

    /** Throws {@link BootException} unless {@code loader} has exactly one such class. */
    public static Class<?> find(ClassLoader loader, PluginConfig.Choice choice) {
        requireInOneFolder(loader, choice.className());
        try {
            return Class.forName(choice.className(), false, loader);
        } catch (ClassNotFoundException e) {
            throw new BootException(
                    Plugins.subject(choice) + ", which is neither in plugins/ nor on the CLASSPATH.", e);
        } catch (LinkageError e) {
            throw Plugins.refusal(choice, "cannot be loaded", e);
        }
    }

    /** Throws {@link BootException} where an old release may have been left beside a new one. */
    public static void requireInOneFolder(ClassLoader loader, String className) {
        List<String> holders = loader instanceof PluginFolders all
                ? all.folders.stream()
                        .filter(folder -> folder.holds(className))
                        .map(ClassLoader::getName)
                        .toList()
                : List.of();
        if (holders.size() > 1 && !className.startsWith("org.apache.kafka.")) {
            throw new BootException("The class " + UserText.quote(className) + " is in "
                    + String.join(" and in ", holders) + "; keep one.");
        }
    }

    /**
     * The classes that these jars' {@code module-info} provide as a {@code service}. A {@code ServiceLoader} overlooks
     * them, since the jars are not on the module path.
     *
     * @throws BootException for a jar that cannot be read
     */
    public List<String> providersOf(Class<?> service) {
        List<String> providers = new ArrayList<>();
        for (Path path : jars) {
            try (JarFile jar = new JarFile(path.toFile(), false, JarFile.OPEN_READ, Runtime.version())) {
                ZipEntry descriptor = jar.getEntry("module-info.class");
                if (descriptor != null) {
                    ModuleDescriptor.read(jar.getInputStream(descriptor)).provides().stream()
                            .filter(provides -> provides.service().equals(service.getName()))
                            .forEach(provides -> providers.addAll(provides.providers()));
                }
            } catch (IOException e) {
                throw new BootException("The plug-in " + path + " cannot be read: " + Causes.of(e) + ".", e);
            } catch (InvalidModuleDescriptorException e) {
                LoggerFactory.getLogger(PluginFolders.class)
                        .debug("The module-info of {} cannot be read by this Java", path, e);
            }
        }
        return providers;
    }

    /** Its folder under {@code plugins/}, or else its jar. */
    public static String placeOf(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return type.getClassLoader() instanceof FolderLoader folder
                ? folder.getName()
                : source == null ? "the JDK" : source.getLocation().getPath();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        for (FolderLoader folder : folders) {
            if (folder.holds(name)) {
                return folder.loadClass(name);
            }
        }
        throw new ClassNotFoundException(name);
    }

    @Override
    protected @Nullable URL findResource(String name) {
        return folders.stream()
                .map(folder -> folder.findResource(name))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        List<URL> all = new ArrayList<>();
        for (FolderLoader folder : folders) {
            all.addAll(Collections.list(folder.findResources(name)));
        }
        return Collections.enumeration(all);
    }
}
