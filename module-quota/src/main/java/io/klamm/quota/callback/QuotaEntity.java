package io.klamm.quota.callback;

import io.klamm.quota.rule.Entity;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.server.quota.ClientQuotaEntity;

/** Whom a quota is set for, as a callback is told. */
record QuotaEntity(List<ConfigEntity> configEntities) implements ClientQuotaEntity {
    private record Part(String name, ConfigEntityType entityType) implements ConfigEntity {}

    static QuotaEntity of(Entity entity) {
        return new QuotaEntity(Stream.concat(
                        Stream.ofNullable(entity.user())
                                .map(user -> part(user, ConfigEntityType.USER, ConfigEntityType.DEFAULT_USER)),
                        Stream.ofNullable(entity.client())
                                .map(client ->
                                        part(client, ConfigEntityType.CLIENT_ID, ConfigEntityType.DEFAULT_CLIENT_ID)))
                .toList());
    }

    private static ConfigEntity part(Entity.Name name, ConfigEntityType named, ConfigEntityType byDefault) {
        String text = name.text();
        return text == null ? new Part("<default>", byDefault) : new Part(text, named);
    }
}
