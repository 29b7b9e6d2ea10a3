package io.klamm.quota.admin;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.klamm.core.text.UserText;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Entities;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import io.klamm.quota.rule.Entity;
import io.klamm.quota.rule.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.message.AlterClientQuotasRequestData.EntityData;
import org.apache.kafka.common.message.AlterClientQuotasRequestData.EntryData;
import org.apache.kafka.common.message.AlterClientQuotasRequestData.OpData;
import org.apache.kafka.common.protocol.Errors;

/** Checks the entries of one request, and plans their znodes. What else a znode holds stays. One thread uses it. */
final class QuotaChanges {
    private static final int MAX_NAME_CHARS = 1_000;
    private static final int MAX_ZNODES = 100_000;

    private final Entities nodes;
    private final Multiset<String> asked = HashMultiset.create();
    private final Set<String> made = new HashSet<>();
    private final int present;

    QuotaChanges(Entities nodes, List<EntryData> entries) {
        this.nodes = nodes;
        present = Stream.of(Znodes.USER_CONFIGS, Znodes.CLIENT_CONFIGS, Znodes.ADDRESS_CONFIGS)
                .mapToInt(root -> nodes.below(root).size())
                .sum();
        for (EntryData entry : entries) {
            try {
                asked.add(entityOf(entry).path());
            } catch (Refusal refusal) {
                // Its own plan reports it.
            }
        }
    }

    AdminWriter.Change<Entity> plan(EntryData entry) {
        Entity entity = entityOf(entry);
        String path = entity.path();
        if (asked.count(path) > 1) {
            throw invalid("The request names this entity more than once.");
        }
        Znode node = nodes.get(path);
        Map<String, String> before;
        try {
            before = ConfigNode.parse(node == null ? null : node.text());
        } catch (BadZnodeException e) {
            throw new Refusal(
                    Errors.UNKNOWN_SERVER_ERROR,
                    "The znode " + UserText.quote(path) + " cannot be read; repair or delete it.");
        }
        Map<String, String> after = changed(entity, before, entry.ops());
        if (entity.hasBadAddress() && (node == null || !after.isEmpty())) {
            throw invalid("An ip must be an address such as 192.0.2.1 or 2001:db8::1; host names are not resolved.");
        }
        if (after.equals(before)) {
            return new AdminWriter.Change<>(List.of(), entity);
        }
        if (node == null && present + made.size() >= MAX_ZNODES) {
            throw new Refusal(
                    Errors.POLICY_VIOLATION,
                    "Users, client ids and addresses may have at most " + MAX_ZNODES + " znodes.");
        }
        // A user's znode stays, since it may be the parent of others.
        boolean deletes = after.isEmpty() && (entity.client() != null || entity.address() != null);
        List<Write> writes = new ArrayList<>(
                deletes
                        ? List.of(Write.delete(path, requireNonNull(node).version()))
                        : nodes.put(path, ConfigNode.text(after), made));
        writes.add(Write.noticeOf(path));
        return new AdminWriter.Change<>(writes, entity);
    }

    private static Map<String, String> changed(Entity entity, Map<String, String> before, List<OpData> operations) {
        Map<String, String> after = new HashMap<>(before);
        Set<Kind> seen = EnumSet.noneOf(Kind.class);
        for (OpData operation : operations) {
            Kind kind = entity.kinds().stream()
                    .filter(known -> known.key().equals(operation.key()))
                    .findFirst()
                    .orElseThrow(
                            () -> invalid(UserText.quote(operation.key()) + " is no quota of this entity, which takes "
                                    + entity.kinds().stream().map(Kind::key).collect(joining(", ")) + "."));
            if (!seen.add(kind)) {
                throw invalid("The request changes " + kind.key() + " twice.");
            }
            if (operation.remove()) {
                after.remove(kind.key());
            } else {
                after.put(
                        kind.key(),
                        kind.textOf(operation.value())
                                .orElseThrow(() -> invalid(kind.key() + " is " + operation.value() + "; it must be "
                                        + kind.range() + ".")));
            }
        }
        return after;
    }

    private static Entity entityOf(EntryData entry) {
        EntityTypes.check(Lists.transform(entry.entity(), EntityData::entityType), Errors.INVALID_REQUEST);
        Map<String, Entity.Name> parts = new HashMap<>();
        for (EntityData part : entry.entity()) {
            String name = part.entityName();
            if (name != null && (name.isEmpty() || name.length() > MAX_NAME_CHARS)) {
                throw invalid("The name of a " + part.entityType() + " needs 1 to " + MAX_NAME_CHARS + " characters.");
            }
            parts.put(part.entityType(), new Entity.Name(name));
        }
        if (parts.isEmpty()) {
            throw invalid("An entity needs a user, a client-id or an ip.");
        }
        return new Entity(parts.get(EntityTypes.USER), parts.get(EntityTypes.CLIENT), parts.get(EntityTypes.ADDRESS));
    }

    private static Refusal invalid(String message) {
        return new Refusal(Errors.INVALID_REQUEST, message);
    }
}
