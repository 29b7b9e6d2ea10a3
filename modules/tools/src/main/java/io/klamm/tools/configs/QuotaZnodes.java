package io.klamm.tools.configs;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.google.common.primitives.Doubles;
import io.klamm.core.text.UserText;
import io.klamm.quota.rule.Entity.Name;
import io.klamm.quota.rule.Kind;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The broker's rules for where a quota is stored and what it may be, in the terms of this command. */
final class QuotaZnodes {
    private QuotaZnodes() {}

    static String pathOf(Entity entity) {
        return ownerOf(entity).path();
    }

    /** Nothing for a znode that is no entity's. */
    static Optional<Entity> entityAt(String path) {
        return io.klamm.quota.rule.Entity.at(path).map(owner -> {
            List<Entity.Part> parts = new ArrayList<>();
            Optional.ofNullable(owner.user())
                    .ifPresent(name -> parts.add(Entity.Part.of(EntityType.USERS, name.text())));
            Optional.ofNullable(owner.client())
                    .ifPresent(name -> parts.add(Entity.Part.of(EntityType.CLIENTS, name.text())));
            Optional.ofNullable(owner.address())
                    .ifPresent(name -> parts.add(Entity.Part.of(EntityType.IPS, name.text())));
            return new Entity(parts);
        });
    }

    /** The quota as a znode holds it. */
    static String valueOf(Entity entity, String key, String text) {
        if (ownerOf(entity).hasBadAddress()) {
            throw new ToolException(
                    "An ip must be an address such as 192.0.2.1 or 2001:db8::1; host names are not resolved.");
        }
        List<Kind> kinds = ownerOf(entity).kinds();
        Kind kind = kinds.stream()
                .filter(known -> known.key().equals(key))
                .findFirst()
                .orElseThrow(() -> new ToolException(UserText.quote(key) + " is no quota of " + entity.type()
                        + ", which take " + kinds.stream().map(Kind::key).collect(joining(", ")) + "."));
        return Optional.ofNullable(Doubles.tryParse(text))
                .flatMap(kind::textOf)
                .orElseThrow(() ->
                        new ToolException(key + " is " + UserText.quote(text) + "; it must be " + kind.range() + "."));
    }

    private static io.klamm.quota.rule.Entity ownerOf(Entity entity) {
        Map<EntityType, Name> names =
                entity.parts().stream().collect(toMap(Entity.Part::type, part -> new Name(part.name())));
        return new io.klamm.quota.rule.Entity(
                names.get(EntityType.USERS), names.get(EntityType.CLIENTS), names.get(EntityType.IPS));
    }
}
