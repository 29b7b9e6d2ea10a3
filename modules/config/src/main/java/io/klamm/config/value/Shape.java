package io.klamm.config.value;

import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * What a value must be, beyond its type.
 *
 * @param check throws {@link BadValueException} for a value that is not
 */
public record Shape<T>(String accepted, Consumer<T> check) {
    public static <T> Shape<T> of(String accepted, Predicate<T> test) {
        return new Shape<>(accepted, value -> {
            if (!test.test(value)) {
                throw new BadValueException("it must be " + accepted);
            }
        });
    }
}
