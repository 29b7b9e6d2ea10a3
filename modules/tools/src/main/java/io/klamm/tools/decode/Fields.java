package io.klamm.tools.decode;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object in the making. It keeps the order of its fields, which may be null. */
public final class Fields {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    public Fields() {}

    public Fields and(String name, @Nullable Object value) {
        values.put(name, value);
        return this;
    }

    public Fields andIf(boolean present, String name, @Nullable Object value) {
        return present ? and(name, value) : this;
    }

    public Map<String, @Nullable Object> toMap() {
        return values;
    }
}
