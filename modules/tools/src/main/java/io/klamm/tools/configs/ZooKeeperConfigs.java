package io.klamm.tools.configs;

import static java.util.Objects.requireNonNull;

import io.klamm.config.BrokerConfig;
import io.klamm.config.ConfigChange;
import io.klamm.config.StoredBrokerSettings;
import io.klamm.core.text.UserText;
import io.klamm.metadata.session.Visit;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settings as the znodes under {@code /config}, checked by the broker's own rules. No broker has to run. */
public record ZooKeeperConfigs(Visit visit) implements Configs {
    /** Nothing but the znodes is known here, so {@code all} adds nothing. */
    @Override
    public List<Described> describe(Entity pattern, boolean all) {
        if (pattern.isExact()) {
            String path = pathOf(pattern);
            return List.of(described(pattern, settingsIn(path, visit.read(path))));
        }
        Map<Entity, Map<String, String>> found = new TreeMap<>(Entity.ORDER);
        visit.trees(List.of(Znodes.CONFIGS + "/" + pattern.type()))
                .forEach((path, node) -> entityAt(pattern.type(), path)
                        .filter(pattern::matches)
                        .ifPresent(entity -> found.put(entity, settingsIn(path, node))));
        if (pattern.type() == EntityType.USERS) {
            // The znode of a user may be there only as the parent of its clients'.
            found.values().removeIf(Map::isEmpty);
        }
        return found.entrySet().stream()
                .map(each -> described(each.getKey(), each.getValue()))
                .toList();
    }

    private static Described described(Entity entity, Map<String, String> settings) {
        return new Described(
                entity,
                new TreeMap<>(settings)
                        .entrySet().stream()
                                .map(each -> Setting.of(each.getKey(), each.getValue()))
                                .toList());
    }

    private static Optional<Entity> entityAt(EntityType type, String path) {
        if (type.hasQuotas()) {
            return QuotaZnodes.entityAt(path);
        }
        String name = path.substring(path.lastIndexOf('/') + 1);
        Entity entity = Entity.of(type, path.equals(Znodes.DEFAULT_BROKER_CONFIG) ? null : name);
        return Optional.of(entity).filter(named -> pathOf(named).equals(path));
    }

    private static String pathOf(Entity entity) {
        String name = entity.first().name();
        return entity.type().hasQuotas()
                ? QuotaZnodes.pathOf(entity)
                : Znodes.CONFIGS + "/" + entity.type() + "/" + (name == null ? Znodes.entityName(null) : name);
    }

    private static Map<String, String> settingsIn(String path, @Nullable Znode node) {
        try {
            return ConfigNode.parse(node == null ? null : node.text());
        } catch (BadZnodeException e) {
            throw new ToolException("The znode " + path + " cannot be read", e);
        }
    }

    @Override
    public void alter(Entity entity, Map<String, String> set, Set<String> deleted) throws IOException {
        String path = pathOf(entity);
        visit.change(() -> {
            Znode node = visit.read(path);
            Map<String, String> kept = new TreeMap<>(settingsIn(path, node));
            kept.keySet().removeAll(deleted);
            String text = ConfigNode.text(with(entity, kept, set));
            List<Write> writes = new ArrayList<>(prerequisites(entity));
            writes.add(node == null ? Write.create(path, text) : Write.set(path, text, node.version()));
            writes.add(Write.noticeOf(path));
            return writes;
        });
    }

    private static Map<String, String> with(Entity entity, Map<String, String> kept, Map<String, String> set) {
        if (entity.type() == EntityType.TOPICS) {
            List<ConfigChange> changes = set.entrySet().stream()
                    .map(each -> new ConfigChange(ConfigChange.Operation.SET, each.getKey(), each.getValue()))
                    .toList();
            return BrokerConfig.of(Map.of()).changeTopic(kept, changes);
        }
        Map<String, String> after = new TreeMap<>(kept);
        if (entity.type() == EntityType.BROKERS) {
            after.putAll(StoredBrokerSettings.of(!entity.first().isDefault(), set));
        } else {
            set.forEach((key, text) -> after.put(
                    key,
                    Credential.isKey(key)
                            ? Credential.parse(entity, key, text).stored()
                            : QuotaZnodes.valueOf(entity, key, text)));
        }
        return after;
    }

    /** A topic must exist, and the znode of a user's client needs its parents. */
    private List<Write> prerequisites(Entity entity) {
        if (entity.type() == EntityType.TOPICS) {
            String name = requireNonNull(entity.first().name());
            if (visit.read(Znodes.topic(name)) == null) {
                throw new ToolException("The topic " + UserText.quote(name) + " does not exist.");
            }
            return List.of(Write.checkExists(Znodes.topic(name)));
        }
        if (entity.parts().size() == 1) {
            return List.of();
        }
        String user = pathOf(new Entity(List.of(entity.first())));
        return Stream.of(user, user + "/" + EntityType.CLIENTS)
                .filter(parent -> visit.read(parent) == null)
                .map(parent -> Write.create(parent, null))
                .toList();
    }
}
