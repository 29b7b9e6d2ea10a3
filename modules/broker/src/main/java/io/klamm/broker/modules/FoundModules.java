package io.klamm.broker.modules;

import io.klamm.config.BrokerConfig;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.plugin.Causes;
import io.klamm.core.plugin.PluginFolders;
import io.klamm.core.spi.KlammModule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.utils.Utils;

/** The Klamm modules that this thread's class loader offers. */
public record FoundModules(List<KlammModule> all) {
    /** Throws {@link BootException} for one that cannot be made. */
    public static FoundModules find() {
        ClassLoader loader = Utils.getContextOrKafkaClassLoader();
        Map<String, KlammModule> byName = new TreeMap<>();
        try {
            ServiceLoader.load(KlammModule.class, loader).forEach(module -> byName.put(nameOf(module), module));
        } catch (ServiceConfigurationError | LinkageError e) {
            Throwable cause = e.getCause();
            throw new BootException(
                    "A module cannot be loaded: " + e.getMessage() + (cause == null ? "" : ": " + Causes.of(cause))
                            + ".",
                    e);
        }
        if (loader instanceof PluginFolders folders) {
            folders.providersOf(KlammModule.class)
                    .forEach(name -> byName.computeIfAbsent(name, same -> make(name, loader)));
        }
        byName.keySet().forEach(name -> PluginFolders.requireInOneFolder(loader, name));
        return new FoundModules(List.copyOf(byName.values()));
    }

    private static KlammModule make(String name, ClassLoader loader) {
        try {
            return Class.forName(name, true, loader)
                    .asSubclass(KlammModule.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            throw refusal(name, "cannot be loaded", e);
        }
    }

    /** Those of all modules. It throws {@link BootException} for a key that has another owner. */
    public Set<String> keys() {
        Map<String, String> owners = new HashMap<>();
        for (KlammModule module : all) {
            for (String key : ask(module, own -> own.keys().names())) {
                String other = BrokerConfig.isKey(key) ? "the broker" : owners.putIfAbsent(key, nameOf(module));
                if (other != null) {
                    throw new BootException("The module " + nameOf(module) + " declares the key " + key
                            + ", which belongs to " + other + ".");
                }
            }
        }
        return owners.keySet();
    }

    static <R> R ask(KlammModule module, Function<KlammModule, R> question) {
        try {
            return question.apply(module);
        } catch (ConfigException e) {
            throw new BootException("The module " + nameOf(module) + " refuses its settings: " + e.getMessage(), e);
        } catch (RuntimeException | LinkageError e) {
            throw refusal(nameOf(module), "failed to start", e);
        }
    }

    static String nameOf(KlammModule module) {
        return module.getClass().getName();
    }

    private static BootException refusal(String name, String what, Throwable cause) {
        return new BootException("The module " + name + " " + what + ": " + Causes.of(cause) + ".", cause);
    }
}
