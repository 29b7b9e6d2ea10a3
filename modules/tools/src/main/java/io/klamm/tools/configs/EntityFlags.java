package io.klamm.tools.configs;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.kafka.common.internals.Topic;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The flags that name an entity. Its types and its names are paired in the order of the command line. */
final class EntityFlags {

    @Option(
            names = "--entity-type",
            paramLabel = "TYPE",
            completionCandidates = EntityType.Words.class,
            description = "topics, brokers, broker-loggers, users, clients or ips. Users and clients can be combined.")
    List<String> typeWords = new ArrayList<>();

    @Option(
            names = "--entity-name",
            paramLabel = "NAME",
            description = "The topic, broker id, user, client id or address.")
    List<String> nameWords = new ArrayList<>();

    @Option(names = "--entity-default", description = "The default for its type, in place of a name.")
    List<Boolean> defaults = new ArrayList<>();

    @Option(names = "--topic", paramLabel = "NAME", description = "Short for a type and a name, as are the next five.")
    @Nullable
    String topic;

    @Option(names = "--broker", paramLabel = "ID")
    @Nullable
    String broker;

    @Option(names = "--broker-logger", paramLabel = "ID")
    @Nullable
    String brokerLogger;

    @Option(names = "--user", paramLabel = "NAME")
    @Nullable
    String user;

    @Option(names = "--client", paramLabel = "NAME")
    @Nullable
    String client;

    @Option(names = "--ip", paramLabel = "ADDRESS")
    @Nullable
    String ip;

    @Option(names = "--broker-defaults", description = "Short for a type and --entity-default, as are the next three.")
    boolean brokerDefaults;

    @Option(names = "--user-defaults")
    boolean userDefaults;

    @Option(names = "--client-defaults")
    boolean clientDefaults;

    @Option(names = "--ip-defaults")
    boolean ipDefaults;

    @Option(names = "--group", hidden = true)
    @Nullable
    String group;

    @Option(names = "--client-metrics", hidden = true)
    @Nullable
    String clientMetrics;

    @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
    CommandLine.Model.@Nullable CommandSpec command;

    Entity entity() {
        List<Entity.Part> parts = new ArrayList<>(spelledOut());
        addShort(parts, "topics", topic, false);
        addShort(parts, "brokers", broker, brokerDefaults);
        addShort(parts, "broker-loggers", brokerLogger, false);
        addShort(parts, "users", user, userDefaults);
        addShort(parts, "clients", client, clientDefaults);
        addShort(parts, "ips", ip, ipDefaults);
        addShort(parts, "groups", group, false);
        addShort(parts, "client-metrics", clientMetrics, false);
        parts.sort(comparing(Entity.Part::type));
        List<EntityType> types = parts.stream().map(Entity.Part::type).toList();
        if (types.size() != 1 && !types.equals(List.of(EntityType.USERS, EntityType.CLIENTS))) {
            throw new ToolException("Name one --entity-type, or both users and clients.");
        }
        parts.forEach(EntityFlags::check);
        return new Entity(List.copyOf(parts));
    }

    private List<Entity.Part> spelledOut() {
        Iterator<String> names = nameWords.iterator();
        Iterator<String> types = typeWords.iterator();
        List<Entity.Part> parts = new ArrayList<>();
        for (CommandLine.Model.OptionSpec option :
                requireNonNull(command).commandLine().getParseResult().matchedOptions()) {
            boolean isName = option.longestName().equals("--entity-name");
            if (isName || option.longestName().equals("--entity-default")) {
                if (!types.hasNext()) {
                    throw new ToolException("Each --entity-name and --entity-default needs an --entity-type.");
                }
                parts.add(Entity.Part.of(EntityType.named(types.next()), isName ? names.next() : null));
            }
        }
        types.forEachRemaining(type -> parts.add(new Entity.Part(EntityType.named(type), null, false)));
        return parts;
    }

    private static void addShort(List<Entity.Part> parts, String type, @Nullable String name, boolean isDefault) {
        if (name != null) {
            parts.add(Entity.Part.of(EntityType.named(type), name));
        }
        if (isDefault) {
            parts.add(Entity.Part.of(EntityType.named(type), null));
        }
    }

    private static void check(Entity.Part part) {
        EntityType type = part.type();
        String name = part.name();
        if (name == null) {
            if ((type == EntityType.TOPICS && part.isDefault()) || type == EntityType.BROKER_LOGGERS) {
                throw new ToolException("The entity type " + type + " needs an --entity-name.");
            }
        } else if (name.isEmpty()) {
            throw new ToolException("An entity's name cannot be empty; --entity-default stands for the default.");
        } else if (type == EntityType.TOPICS && !Topic.isValid(name)) {
            throw new ToolException(UserText.quote(name) + " is not a legal topic name.");
        } else if ((type == EntityType.BROKERS || type == EntityType.BROKER_LOGGERS)
                && !name.matches("0|[1-9][0-9]{0,9}")) {
            throw new ToolException(UserText.quote(name) + " is not a broker's id.");
        }
    }
}
