package io.klamm.config;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.value.Quote;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.common.config.ConfigDef;

/** One step of a request that changes a topic's or a broker's own settings. */
public record ConfigChange(Operation operation, String name, String value) {
    public enum Operation {
        SET,
        DELETE,
        APPEND,
        SUBTRACT
    }

    /**
     * The key's text after this change, or nothing once it is deleted.
     *
     * @param before gives the value in force, whichever layer it comes from
     * @throws InvalidConfigException for a list's operation on a key that is no list
     */
    Optional<String> applyTo(Optional<ConfigKey<?>> key, Supplier<String> before) {
        if (operation == Operation.SET || operation == Operation.DELETE) {
            return operation == Operation.SET ? Optional.of(value) : Optional.empty();
        }
        if (key.filter(known -> known.type().kafkaType() == ConfigDef.Type.LIST).isEmpty()) {
            throw new InvalidConfigException(
                    List.of(Quote.of(name) + (key.isEmpty() ? " is an unknown key" : " is not a list") + ", so "
                            + operation + " is not allowed"),
                    List.of());
        }
        Splitter splitter = Splitter.on(',').trimResults().omitEmptyStrings();
        Set<String> items = Sets.newLinkedHashSet(splitter.split(before.get()));
        splitter.split(value).forEach(operation == Operation.APPEND ? items::add : items::remove);
        return Optional.of(String.join(",", items));
    }

    /** Leaves out the value, which may be a secret. */
    @Override
    public String toString() {
        return operation + " " + name;
    }
}
