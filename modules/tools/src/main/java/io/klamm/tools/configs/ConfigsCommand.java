package io.klamm.tools.configs;

import static java.util.stream.Collectors.toCollection;

import io.klamm.tools.cluster.ClusterTool;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Pairs;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-configs}. */
@Command(
        description = "Shows and changes the settings of topics and brokers, quotas, and SCRAM credentials.",
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --describe --topic orders --all",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --alter --topic orders \\",
            "      --add-config 'retention.ms=86400000,cleanup.policy=[compact,delete]'",
            "  ${COMMAND-NAME} --zookeeper localhost:2181 --alter --entity-type users --entity-name alice \\",
            "      --add-config 'SCRAM-SHA-512=[password=secret],producer_byte_rate=1048576'"
        })
final class ConfigsCommand extends ClusterTool {
    @Option(names = "--describe", description = "Prints the entity's own settings; without a name, those of each.")
    boolean describe;

    @Option(names = "--all", description = "Prints every setting in force for a topic or broker.")
    boolean all;

    @Option(names = "--alter", description = "Changes the entity's settings.")
    boolean alter;

    @Option(names = "--add-config", paramLabel = "K=V,K=[V,V],...", description = "The settings to set.")
    List<String> added = new ArrayList<>();

    @Option(names = "--add-config-file", paramLabel = "FILE", description = "A properties file of settings to set.")
    @Nullable
    Path addedFile;

    @Option(names = "--delete-config", paramLabel = "KEY", split = ",", description = "The settings to remove.")
    List<String> deleted = new ArrayList<>();

    /** This command never asks for confirmation, which is all that the flag is for. */
    @Option(names = "--force", hidden = true)
    boolean force;

    @Mixin
    EntityFlags entityFlags = new EntityFlags();

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void run() throws Exception {
        String action = oneOf("--describe", "--alter");
        requireOneWay();
        Entity entity = entityFlags.entity();
        if (viaZooKeeper()) {
            refuseWith("--zookeeper, which does not know the brokers' files", "--all");
            if (entity.type() == EntityType.BROKER_LOGGERS) {
                throw new ToolException("Log levels are not in ZooKeeper; use --bootstrap-server.");
            }
        }
        if (alter) {
            refuseWith(action, "--all");
            alter(entity);
        } else {
            refuseWith(action, "--add-config", "--add-config-file", "--delete-config");
            List<Configs.Described> described = configs().describe(entity, all);
            json.print(
                    out(),
                    described.stream()
                            .map(each -> Map.of("entity", each.entity().parts(), "settings", each.settings()))
                            .toList(),
                    () -> new ConfigLines(viaZooKeeper())
                            .described(described, all)
                            .forEach(out()::println));
        }
    }

    private Configs configs() throws IOException {
        return viaZooKeeper() ? new ZooKeeperConfigs(visit()) : new AdminConfigs(admin());
    }

    private void alter(Entity entity) throws Exception {
        if (!entity.isExact()) {
            throw new ToolException("--alter needs --entity-name or --entity-default for each --entity-type.");
        }
        Map<String, String> set = new LinkedHashMap<>(addedFile == null ? Map.of() : Pairs.inFile(addedFile));
        added.forEach(text -> set.putAll(AddedConfigs.parse(text)));
        Set<String> removed = deleted.stream().map(String::strip).collect(toCollection(TreeSet::new));
        if (set.isEmpty() && removed.isEmpty()) {
            throw new ToolException("--alter needs --add-config, --add-config-file or --delete-config.");
        }
        if (!Collections.disjoint(set.keySet(), removed)) {
            throw new ToolException("A key cannot be both added and deleted.");
        }
        if (!removed.isEmpty() && (viaZooKeeper() || entity.type().hasQuotas())) {
            requireSet(entity, removed);
        }
        configs().alter(entity, set, removed);
        json.print(
                out(),
                Map.of("altered", entity.parts()),
                () -> out().println(new ConfigLines(viaZooKeeper()).altered(entity)));
    }

    /** Where Kafka's tool fails for a key that is not set, and scripts may count on that. */
    private void requireSet(Entity entity, Set<String> keys) throws Exception {
        Set<String> missing = new TreeSet<>(keys);
        configs()
                .describe(entity, false)
                .forEach(each -> each.settings().forEach(setting -> missing.remove(setting.name())));
        if (!missing.isEmpty()) {
            throw new ToolException(
                    String.join(", ", missing) + " cannot be deleted, being unset for " + entity.label("the ") + ".");
        }
    }
}
