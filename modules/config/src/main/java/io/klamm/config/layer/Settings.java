package io.klamm.config.layer;

import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.key.Values;
import io.klamm.config.value.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A broker's settings in all their layers, parsed. Immutable. */
public final class Settings implements Values {
    /** Thrown on reading a key whose value was refused, so that no second error is built on the first. */
    public static final class RefusedValueException extends RuntimeException {
        private static final long serialVersionUID = 1;

        RefusedValueException(String name) {
            super(name, null, false, false);
        }
    }

    private final List<Setting> written;
    private final Map<String, List<Assignment<?>>> assignments = new TreeMap<>();
    private final Set<String> refused = new HashSet<>();

    /** Of two settings of one key in one layer, the later counts. Names that are no broker keys are only kept. */
    public Settings(List<Setting> written, Findings findings) {
        this.written = List.copyOf(written);
        Map<Layer, Map<String, Setting>> layers = new TreeMap<>();
        for (Setting setting : written) {
            layers.computeIfAbsent(setting.origin().layer(), layer -> new LinkedHashMap<>())
                    .put(setting.name(), setting);
        }
        layers.values().forEach(layer -> layer.values().forEach(setting -> add(setting, findings)));
    }

    private void add(Setting setting, Findings findings) {
        (setting.origin().syntax() == Syntax.STORED ? Keys.dynamic(setting.name()) : Keys.setBy(setting.name()))
                .ifPresent(key -> Assignment.parse(setting, key, findings)
                        .ifPresentOrElse(
                                parsed -> assignments
                                        .computeIfAbsent(setting.name(), name -> new ArrayList<>())
                                        .add(0, parsed),
                                () -> refused.add(setting.name())));
    }

    /** Everything that was written, unknown keys too. */
    public List<Setting> written() {
        return written;
    }

    /** What each layer gives {@code name}, the strongest first. */
    public List<Assignment<?>> layersOf(String name) {
        return List.copyOf(assignments.getOrDefault(name, List.of()));
    }

    /** The assignment that counts for {@code name}, if it gives a value. */
    public Optional<Assignment<?>> inForce(String name) {
        if (refused.contains(name)) {
            throw new RefusedValueException(name);
        }
        return layersOf(name).stream().findFirst().filter(top -> top.value().isPresent());
    }

    /** The assignments that count, by name. */
    public List<Assignment<?>> allInForce() {
        return assignments.keySet().stream()
                .filter(name -> !refused.contains(name))
                .map(this::inForce)
                .flatMap(Optional::stream)
                .toList();
    }

    /** The assignment that {@code key} has its value from: its own, or that of a key it falls back to. */
    public Optional<Assignment<?>> sourceOf(ConfigKey<?> key) {
        return Stream.concat(Stream.of(key.name()), key.fallsBackTo().stream())
                .map(this::inForce)
                .flatMap(Optional::stream)
                .findFirst();
    }

    @Override
    public boolean isSet(ConfigKey<?> key) {
        return inForce(key.name()).isPresent();
    }

    @Override
    public <T> Optional<T> find(ConfigKey<T> key) {
        Optional<Assignment<?>> own = inForce(key.name());
        if (own.isPresent()) {
            return own.get().valueOf(key);
        }
        if (key.defaultValue().isPresent() && sourceOf(key).isEmpty()) {
            return key.defaultValue();
        }
        return key.fallback().flatMap(fallback -> fallback.derive().apply(this));
    }

    /** The value that is set for one listener alone. */
    public <T> Optional<T> findForListener(String listener, ConfigKey<T> key) {
        return inForce(Keys.forListener(listener, key)).flatMap(own -> own.valueOf(key));
    }
}
