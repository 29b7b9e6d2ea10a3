package io.klamm.config.key;

import io.klamm.config.value.Shape;
import io.klamm.config.value.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Spells out one declaration, which {@link #describedAs} ends. Only the thread that loads the keys' class uses it. */
final class KeyBuilder<T> {
    private final String name;
    private final ValueType<T> type;
    private Optional<T> defaultValue = Optional.empty();
    private Optional<String> defaultText = Optional.empty();
    private Optional<Shape<T>> shape = Optional.empty();
    private Optional<ConfigKey.Fallback<T>> fallback = Optional.empty();
    private UpdateMode updateMode = UpdateMode.READ_ONLY;
    private boolean perListener;
    private Optional<String> successor = Optional.empty();
    private Optional<String> whyNoEffect = Optional.empty();

    KeyBuilder(String name, ValueType<T> type) {
        this.name = name;
        this.type = type;
    }

    KeyBuilder<T> defaultsTo(T value) {
        return defaultsTo(value, type.format(value));
    }

    KeyBuilder<T> defaultsTo(T value, String inTheManual) {
        defaultValue = Optional.of(value);
        defaultText = Optional.of(inTheManual);
        return this;
    }

    KeyBuilder<T> atLeast(int min) {
        return shaped(Shape.of("at least " + min, value -> ((Number) value).doubleValue() >= min));
    }

    KeyBuilder<T> between(int min, int max) {
        return shaped(Shape.of("from " + min + " to " + max, value -> {
            double number = ((Number) value).doubleValue();
            return number >= min && number <= max;
        }));
    }

    KeyBuilder<T> shaped(Shape<T> required) {
        shape = Optional.of(required);
        return this;
    }

    KeyBuilder<T> fallsBackTo(ConfigKey<T> brokerKey) {
        fallback = Optional.of(new ConfigKey.Fallback<>(List.of(brokerKey.name()), values -> values.find(brokerKey)));
        return this;
    }

    KeyBuilder<T> derivedFrom(List<String> brokerKeys, Function<Values, T> derive) {
        fallback = Optional.of(new ConfigKey.Fallback<>(brokerKeys, derive.andThen(Optional::of)));
        return this;
    }

    KeyBuilder<T> changeable(UpdateMode mode) {
        updateMode = mode;
        return this;
    }

    /** The key may also be set behind {@code listener.name.<listener>.}. */
    KeyBuilder<T> perListener() {
        perListener = true;
        return this;
    }

    KeyBuilder<T> succeededBy(String newer) {
        successor = Optional.of(newer);
        return this;
    }

    KeyBuilder<T> withoutEffect(String because) {
        whyNoEffect = Optional.of(because);
        return this;
    }

    ConfigKey<T> describedAs(String description, String... notes) {
        return new ConfigKey<>(
                name,
                type,
                defaultValue,
                defaultText,
                shape,
                fallback,
                updateMode,
                perListener,
                successor,
                whyNoEffect,
                description,
                List.of(notes));
    }
}
