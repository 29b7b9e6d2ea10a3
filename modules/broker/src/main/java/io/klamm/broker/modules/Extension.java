package io.klamm.broker.modules;

import com.google.common.collect.Maps;
import com.google.inject.Binding;
import com.google.inject.Key;
import com.google.inject.spi.Element;
import com.google.inject.spi.Elements;
import com.google.inject.spi.Message;
import com.google.inject.spi.PrivateElements;
import io.klamm.config.BrokerConfig;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.spi.KlammModule;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;

/**
 * One Klamm module under a broker's settings.
 *
 * @param settings its own, parsed
 * @param elements what it has told Guice
 */
public record Extension(KlammModule module, AbstractConfig settings, List<Element> elements) {
    private static final Set<Class<?>> MULTIBOUND = Set.of(Set.class, Collection.class, List.class, Map.class);

    static Extension of(KlammModule module, BrokerConfig config) {
        Extension extension = FoundModules.ask(module, own -> {
            ConfigDef keys = own.keys();
            AbstractConfig settings =
                    new AbstractConfig(keys, Maps.filterKeys(config.originals(), keys.names()::contains), false);
            return new Extension(own, settings, Elements.getElements(own.bindings(settings)));
        });
        for (Element element : extension.elements) {
            if (element instanceof Message error) {
                throw new BootException(
                        "The module " + extension.name() + " failed to start: " + error.getMessage(), error.getCause());
            }
        }
        return extension;
    }

    public String name() {
        return FoundModules.nameOf(module);
    }

    /** Without those that make up a set, to which any module may add. */
    static Set<Key<?>> boundBy(List<Element> elements) {
        return elements.stream()
                .<Key<?>>flatMap(element -> element instanceof PrivateElements hidden
                        ? hidden.getExposedKeys().stream()
                        : element instanceof Binding<?> binding ? Stream.of(binding.getKey()) : Stream.empty())
                .filter(key -> !MULTIBOUND.contains(key.getTypeLiteral().getRawType()) && !isInSet(key))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** How many it adds to the set of that type. */
    public long adds(Class<?> type) {
        return elements.stream()
                .filter(element -> element instanceof Binding<?> binding
                        && isInSet(binding.getKey())
                        && binding.getKey().getTypeLiteral().getRawType() == type)
                .count();
    }

    private static boolean isInSet(Key<?> key) {
        Class<?> qualifier = key.getAnnotationType();
        return qualifier != null && qualifier.getPackageName().equals("com.google.inject.internal");
    }
}
