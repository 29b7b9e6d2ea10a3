package io.klamm.tools.configs;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.klamm.core.text.UserText;
import io.klamm.tools.cluster.AdminTopics;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeConfigsOptions;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Settings through a broker. */
public record AdminConfigs(Admin admin) implements Configs {
    @Override
    public List<Described> describe(Entity pattern, boolean all) throws Exception {
        if (pattern.type().hasQuotas()) {
            return new AdminQuotas(admin).describe(pattern);
        }
        List<Entity> entities = pattern.isExact() ? List.of(requireLive(pattern)) : allOf(pattern.type());
        Map<ConfigResource, KafkaFuture<Config>> configs = admin.describeConfigs(
                        entities.stream().map(AdminConfigs::resourceOf).toList(),
                        new DescribeConfigsOptions().includeSynonyms(true))
                .values();
        List<Described> described = new ArrayList<>();
        for (Entity entity : entities) {
            Config config = named(entity, requireNonNull(configs.get(resourceOf(entity))));
            described.add(new Described(
                    entity,
                    config.entries().stream()
                            .filter(entry -> all || entry.source() == ownSourceOf(entity))
                            .sorted(comparing(ConfigEntry::name))
                            .map(AdminConfigs::settingOf)
                            .toList()));
        }
        return described;
    }

    private List<Entity> allOf(EntityType type) throws Exception {
        AdminTopics cluster = new AdminTopics(admin);
        return type == EntityType.TOPICS
                ? cluster.names().stream().map(Entity::topic).toList()
                : Stream.concat(
                                cluster.brokers().keySet().stream().map(Entity::broker),
                                Stream.of(Entity.of(type, null)))
                        .toList();
    }

    /** A request about a broker goes to that broker, and the client would wait for it until its time-out. */
    private Entity requireLive(Entity entity) throws Exception {
        String id = entity.first().name();
        if (entity.type() != EntityType.TOPICS
                && id != null
                && new AdminTopics(admin)
                        .brokers().keySet().stream()
                                .noneMatch(live -> live.toString().equals(id))) {
            throw new ToolException(
                    "Broker " + id + " is not running; --zookeeper reaches the settings of one that is down.");
        }
        return entity;
    }

    private static <T> T named(Entity entity, KafkaFuture<T> reply) throws Exception {
        try {
            return reply.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) {
                throw new ToolException(
                        "The topic " + UserText.quote(entity.first().name()) + " does not exist.");
            }
            throw e;
        }
    }

    private static Setting settingOf(ConfigEntry entry) {
        List<String> synonyms = entry.synonyms().stream()
                .map(each -> each.source() + ":" + each.name() + "=" + each.value())
                .toList();
        return new Setting(entry.name(), entry.value(), entry.isSensitive(), synonyms);
    }

    private static ConfigResource resourceOf(Entity entity) {
        ConfigResource.Type type = switch (entity.type()) {
            case TOPICS -> ConfigResource.Type.TOPIC;
            case BROKER_LOGGERS -> ConfigResource.Type.BROKER_LOGGER;
            default -> ConfigResource.Type.BROKER;
        };
        return new ConfigResource(type, requireNonNullElse(entity.first().name(), ""));
    }

    private static ConfigEntry.ConfigSource ownSourceOf(Entity entity) {
        return switch (entity.type()) {
            case TOPICS -> ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG;
            case BROKER_LOGGERS -> ConfigEntry.ConfigSource.DYNAMIC_BROKER_LOGGER_CONFIG;
            default ->
                entity.first().isDefault()
                        ? ConfigEntry.ConfigSource.DYNAMIC_DEFAULT_BROKER_CONFIG
                        : ConfigEntry.ConfigSource.DYNAMIC_BROKER_CONFIG;
        };
    }

    @Override
    public void alter(Entity entity, Map<String, String> set, Set<String> deleted) throws Exception {
        if (entity.type().hasQuotas()) {
            new AdminQuotas(admin).alter(entity, set, deleted);
            return;
        }
        List<AlterConfigOp> steps = new ArrayList<>();
        set.forEach(
                (key, value) -> steps.add(new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET)));
        deleted.forEach(key -> steps.add(new AlterConfigOp(new ConfigEntry(key, ""), AlterConfigOp.OpType.DELETE)));
        named(
                entity,
                admin.incrementalAlterConfigs(Map.of(resourceOf(requireLive(entity)), steps))
                        .all());
    }
}
