package io.klamm.config.value;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.common.config.ConfigDef;

/** A list. Kafka calls some of its lists strings, and clients are told the same. */
record Items(ConfigDef.Type kafkaType, String partedBy, ValueType<String> item) implements ValueType<List<String>> {
    @Override
    public List<String> parse(String text, Syntax syntax, Consumer<String> slips) {
        List<String> items = new ArrayList<>();
        for (String each :
                Splitter.on(partedBy).trimResults().omitEmptyStrings().split(text)) {
            items.add(item.parse(each, syntax, slips));
        }
        if (items.isEmpty() && item.accepted().isPresent()) {
            throw new BadValueException("it is empty; it must be " + accepted().orElseThrow());
        }
        return List.copyOf(items);
    }

    @Override
    public String format(List<String> value) {
        return String.join(partedBy, value);
    }

    @Override
    public Optional<String> separator() {
        return Optional.of(partedBy);
    }

    @Override
    public Optional<String> accepted() {
        return item.accepted().map(words -> "one or more of " + words);
    }
}
