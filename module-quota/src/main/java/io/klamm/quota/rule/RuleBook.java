package io.klamm.quota.rule;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The quotas that are set, and which of them holds for a client. One thread changes it, and any may read it. */
public final class RuleBook {
    private static final Entity ANY_CLIENT = new Entity(null, Entity.Name.DEFAULT, null);

    private final Map<Entity, Map<Kind, Double>> stored = new ConcurrentHashMap<>();
    private final Map<Kind, Double> fallbacks;
    private int requestLimits;
    private volatile boolean limitsRequests;
    private volatile long edition;

    /** The {@code fallbacks} hold for each client id that nothing else covers. */
    public RuleBook(Map<Kind, Double> fallbacks) {
        this.fallbacks = fallbacks;
        limitsRequests = !fallbacks.isEmpty();
    }

    /** Replaces all quotas of {@code entity}. */
    public void put(Entity entity, Map<Kind, Double> quotas) {
        if (quotas.equals(of(entity))) {
            return;
        }
        Map<Kind, Double> before = quotas.isEmpty() ? stored.remove(entity) : stored.put(entity, Map.copyOf(quotas));
        if (entity.address() == null) {
            requestLimits += (quotas.isEmpty() ? 0 : 1) - (before == null ? 0 : 1);
            limitsRequests = requestLimits > 0 || !fallbacks.isEmpty();
            long next = edition + 1;
            edition = next;
        }
    }

    Map<Kind, Double> of(Entity entity) {
        return stored.getOrDefault(entity, Map.of());
    }

    public Map<Entity, Map<Kind, Double>> all() {
        return Collections.unmodifiableMap(stored);
    }

    public boolean limitsRequests() {
        return limitsRequests;
    }

    /** Rises after each change of what {@link #find} could answer for a user and a client id. */
    public long edition() {
        return edition;
    }

    /** Each kind has its own first match, in Kafka's order. */
    public @Nullable Rule find(Kind kind, String user, String clientId) {
        Entity.Name client = new Entity.Name(clientId);
        List<Entity> order = new ArrayList<>();
        for (Entity.Name who : List.of(new Entity.Name(user), Entity.Name.DEFAULT)) {
            order.add(new Entity(who, client, null));
            order.add(new Entity(who, Entity.Name.DEFAULT, null));
            order.add(new Entity(who, null, null));
        }
        order.add(new Entity(null, client, null));
        order.add(ANY_CLIENT);
        Rule rule = first(kind, order);
        Double fallback = fallbacks.get(kind);
        return rule != null || fallback == null ? rule : new Rule(ANY_CLIENT, fallback);
    }

    public @Nullable Rule find(InetAddress address) {
        if (stored.isEmpty()) {
            return null;
        }
        return first(
                Kind.CONNECTIONS,
                Stream.concat(
                                Entity.spellingsOf(address).stream().map(Entity.Name::new),
                                Stream.of(Entity.Name.DEFAULT))
                        .map(Entity::ofAddress)
                        .toList());
    }

    private @Nullable Rule first(Kind kind, List<Entity> order) {
        for (Entity entity : order) {
            Double value = of(entity).get(kind);
            if (value != null) {
                return new Rule(entity, value);
            }
        }
        return null;
    }
}
