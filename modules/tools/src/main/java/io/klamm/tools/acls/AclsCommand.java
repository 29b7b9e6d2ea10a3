package io.klamm.tools.acls;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.klamm.core.text.UserText;
import io.klamm.tools.cluster.ClusterTool;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.Pairs;
import io.klamm.tools.frame.ToolException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourcePatternFilter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-acls}. */
@Command(
        description = "Adds, lists and removes ACLs.",
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --add --allow-principal User:shop \\",
            "      --producer --topic orders",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9092 --list --topic orders --resource-pattern-type match",
            "  ${COMMAND-NAME} --authorizer-properties zookeeper.connect=localhost:2181 --remove --force --topic orders"
        })
final class AclsCommand extends ClusterTool {
    /** Those that keep their ACLs in the znodes that Klamm reads. */
    private static final Set<String> AUTHORIZERS =
            Set.of("kafka.security.auth.SimpleAclAuthorizer", "kafka.security.authorizer.AclAuthorizer");

    @Option(names = "--list", description = "Prints the ACLs of the resources that are named, or of all.")
    boolean list;

    @Option(names = "--add", description = "Adds ACLs.")
    boolean add;

    @Option(names = "--remove", description = "Removes ACLs; without a principal, all of the resource's.")
    boolean remove;

    @Option(names = "--force", description = "Removes without asking.")
    boolean force;

    @Option(names = "--principal", paramLabel = "User:NAME", description = "Lists only this principal's ACLs.")
    List<String> principals = new ArrayList<>();

    @Option(
            names = "--authorizer-properties",
            paramLabel = "KEY=VALUE",
            description = "zookeeper.connect=HOST:PORT does what --zookeeper does.")
    List<String> authorizerProperties = new ArrayList<>();

    @Option(names = "--authorizer", hidden = true)
    @Nullable
    String authorizer;

    @Mixin
    AclFlags flags = new AclFlags();

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected Map<String, String> zooKeeperSettings() {
        Map<String, String> settings = Pairs.of("--authorizer-properties", authorizerProperties);
        for (String key : settings.keySet()) {
            if (!key.startsWith("zookeeper.")) {
                throw new ToolException(
                        "--authorizer-properties takes only zookeeper keys, and " + UserText.quote(key) + " is none.");
            }
        }
        settings.putAll(super.zooKeeperSettings());
        return settings;
    }

    @Override
    protected void run() throws Exception {
        String action = oneOf("--list", "--add", "--remove");
        requireOneWay();
        if (authorizer != null && (!viaZooKeeper() || !AUTHORIZERS.contains(authorizer))) {
            throw new ToolException(
                    "--authorizer can name only one of Kafka's ZooKeeper authorizers, with --authorizer-properties; reach any other through --bootstrap-server.");
        }
        if (list) {
            refuseWith(
                    action,
                    "--allow-principal",
                    "--allow-host",
                    "--deny-principal",
                    "--deny-host",
                    "--operation",
                    "--producer",
                    "--consumer",
                    "--idempotent");
            list();
            return;
        }
        refuseWith(action, "--principal");
        Map<ResourcePatternFilter, Set<AccessControlEntry>> entries = flags.entries();
        List<AclBinding> changed = add ? add(entries) : remove(entries);
        if (json.isWanted()) {
            out().println(JsonOutput.text(Map.of(add ? "added" : "removed", AclLines.rows(changed))));
        } else if (viaZooKeeper()) {
            out().print(lines().current(matching(null)));
        }
    }

    private Acls acls() throws IOException {
        return viaZooKeeper() ? new ZnodeAclStore(visit()) : new AdminAcls(admin());
    }

    private AclLines lines() {
        return new AclLines(viaZooKeeper());
    }

    /** The ACLs of the named resources, for one principal or with null for all. */
    private Set<AclBinding> matching(@Nullable String principal) throws Exception {
        AccessControlEntryFilter entries =
                new AccessControlEntryFilter(principal, null, AclOperation.ANY, AclPermissionType.ANY);
        Set<AclBinding> found = new HashSet<>();
        for (ResourcePatternFilter resource :
                flags.resources().isEmpty() ? Set.of(ResourcePatternFilter.ANY) : flags.resources()) {
            found.addAll(acls().matching(new AclBindingFilter(resource, entries)));
        }
        return found;
    }

    private void list() throws Exception {
        Set<AclBinding> all = new HashSet<>();
        if (principals.isEmpty()) {
            all.addAll(matching(null));
            tell(lines().current(all));
        }
        for (String principal : principals) {
            Set<AclBinding> own = matching(AclFlags.principal(principal));
            tell("ACLs for principal `" + principal + "`\n" + lines().current(own));
            all.addAll(own);
        }
        json.print(out(), AclLines.rows(all), () -> {});
    }

    private List<AclBinding> add(Map<ResourcePatternFilter, Set<AccessControlEntry>> wanted) throws Exception {
        if (!flags.patternType.isSpecific()) {
            throw new ToolException("--add takes a --resource-pattern-type of literal or prefixed.");
        }
        if (wanted.containsValue(Set.of())) {
            throw new ToolException("--add needs an --allow-principal or a --deny-principal.");
        }
        List<AclBinding> added = new ArrayList<>();
        for (Map.Entry<ResourcePatternFilter, Set<AccessControlEntry>> each : wanted.entrySet()) {
            ResourcePatternFilter resource = each.getKey();
            ResourcePattern pattern =
                    new ResourcePattern(resource.resourceType(), resource.name(), resource.patternType());
            Set<AccessControlEntry> entries = new LinkedHashSet<>(each.getValue());
            if (!viaZooKeeper()) {
                acls().matching(new AclBindingFilter(resource, AccessControlEntryFilter.ANY)).stream()
                        .filter(present -> entries.contains(present.entry()))
                        .toList()
                        .forEach(present -> {
                            tell("Acl " + present + " already exists.\n");
                            entries.remove(present.entry());
                        });
            }
            if (!entries.isEmpty()) {
                acls().add(pattern, entries);
                tell(lines().adding(pattern, entries));
                entries.forEach(entry -> added.add(new AclBinding(pattern, entry)));
            }
        }
        return added;
    }

    private List<AclBinding> remove(Map<ResourcePatternFilter, Set<AccessControlEntry>> unwanted) throws Exception {
        BufferedReader answers =
                new BufferedReader(new InputStreamReader(terminal().in(), UTF_8));
        List<AclBinding> removed = new ArrayList<>();
        for (Map.Entry<ResourcePatternFilter, Set<AccessControlEntry>> each : unwanted.entrySet()) {
            List<AclBindingFilter> filters = (each.getValue().isEmpty()
                            ? Stream.of(AccessControlEntryFilter.ANY)
                            : each.getValue().stream().map(AccessControlEntry::toFilter))
                    .map(entry -> new AclBindingFilter(each.getKey(), entry))
                    .toList();
            if (force || isConfirmed(filters, answers)) {
                for (AclBindingFilter filter : filters) {
                    removed.addAll(acls().remove(filter));
                }
            }
        }
        return removed;
    }

    /** It asks once for each resource, as Kafka does, since scripts feed it that many answers. */
    private boolean isConfirmed(List<AclBindingFilter> filters, BufferedReader answers) throws Exception {
        Set<AclBinding> affected = new HashSet<>();
        for (AclBindingFilter filter : filters) {
            affected.addAll(acls().matching(filter));
        }
        PrintStream prompt = json.isWanted() ? terminal().err() : out();
        prompt.println(lines().current(affected) + "Remove these " + affected.size() + " ACL(s)? (y/n)");
        String answer = answers.readLine();
        if (answer == null) {
            throw new ToolException("There is nobody to confirm the removal; give --force.");
        }
        return answer.strip().matches("(?i)y|yes");
    }

    private void tell(String text) {
        if (!json.isWanted()) {
            out().print(text);
        }
    }
}
