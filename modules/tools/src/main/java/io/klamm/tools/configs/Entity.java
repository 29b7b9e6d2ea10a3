package io.klamm.tools.configs;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Whose settings are meant: one part, or a user and then a client. A part without a name or default matches all. */
public record Entity(List<Part> parts) {
    /** {@code name} is null for the default, and for all. */
    public record Part(EntityType type, @Nullable String name, boolean isDefault) {
        /** With null, the default. */
        static Part of(EntityType type, @Nullable String name) {
            return new Part(type, name, name == null);
        }

        boolean isAll() {
            return name == null && !isDefault;
        }

        boolean matches(Part other) {
            return isAll() ? type == other.type : equals(other);
        }
    }

    /** Defaults come before names. */
    static final Comparator<Entity> ORDER = comparing(entity ->
            entity.parts.stream().map(part -> requireNonNullElse(part.name, "")).collect(joining("\0")));

    static Entity of(EntityType type, @Nullable String name) {
        return new Entity(List.of(Part.of(type, name)));
    }

    public static Entity topic(String name) {
        return of(EntityType.TOPICS, name);
    }

    public static Entity broker(int id) {
        return of(EntityType.BROKERS, Integer.toString(id));
    }

    Part first() {
        return parts.get(0);
    }

    EntityType type() {
        return first().type;
    }

    /** Whether it names one entity. */
    boolean isExact() {
        return parts.stream().noneMatch(Part::isAll);
    }

    boolean matches(Entity other) {
        return parts.size() == other.parts.size()
                && IntStream.range(0, parts.size())
                        .allMatch(index -> parts.get(index).matches(other.parts.get(index)));
    }

    /** Whether it can have SCRAM credentials. */
    boolean isUserAlone() {
        return parts.size() == 1 && type() == EntityType.USERS && !first().isDefault;
    }

    /** Such as {@code user-principal 'bob', default client-id}, with {@code article} before each "default". */
    String label(String article) {
        return parts.stream()
                .map(part -> part.isDefault
                        ? article + "default " + part.type.label()
                        : part.type.label() + " '" + part.name + "'")
                .collect(joining(", "));
    }
}
