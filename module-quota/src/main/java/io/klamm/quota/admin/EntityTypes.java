package io.klamm.quota.admin;

import io.klamm.core.text.UserText;
import io.klamm.metadata.admin.Refusal;
import io.klamm.quota.rule.Entity;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.protocol.Errors;

/** Entities as requests and replies name them: by a type and a name for each part. */
final class EntityTypes {
    static final String USER = "user";
    static final String CLIENT = "client-id";
    static final String ADDRESS = "ip";

    private EntityTypes() {}

    /** Throws {@link Refusal} unless an entity could have these parts; for an unknown one, with {@code ifUnknown}. */
    static void check(List<String> types, Errors ifUnknown) {
        Set<String> seen = new HashSet<>();
        for (String type : types) {
            if (!Set.of(USER, CLIENT, ADDRESS).contains(type)) {
                throw new Refusal(
                        ifUnknown, "The entity type " + UserText.quote(type) + " is none of user, client-id and ip.");
            }
            if (!seen.add(type)) {
                throw new Refusal(Errors.INVALID_REQUEST, "The entity type " + type + " is named twice.");
            }
        }
        if (seen.contains(ADDRESS) && seen.size() > 1) {
            throw new Refusal(Errors.INVALID_REQUEST, "An ip cannot be combined with a user or a client-id.");
        }
    }

    static Map<String, Entity.Name> partsOf(Entity entity) {
        Map<String, Entity.Name> parts = new LinkedHashMap<>();
        Optional.ofNullable(entity.user()).ifPresent(name -> parts.put(USER, name));
        Optional.ofNullable(entity.client()).ifPresent(name -> parts.put(CLIENT, name));
        Optional.ofNullable(entity.address()).ifPresent(name -> parts.put(ADDRESS, name));
        return parts;
    }
}
