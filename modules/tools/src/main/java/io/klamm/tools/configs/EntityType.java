package io.klamm.tools.configs;

import static java.util.stream.Collectors.joining;

import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ToolException;
import java.util.Iterator;
import java.util.stream.Stream;

/** What can have settings. */
public enum EntityType {
    TOPICS("topics", "topic"),
    BROKERS("brokers", "brokers"),
    BROKER_LOGGERS("broker-loggers", "broker-logger"),
    USERS("users", "user-principal"),
    CLIENTS("clients", "client-id"),
    IPS("ips", "ip");

    /** For the shell's completion. */
    static final class Words implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(values()).map(EntityType::toString).iterator();
        }
    }

    private final String plural;
    private final String label;

    EntityType(String plural, String label) {
        this.plural = plural;
        this.label = label;
    }

    static EntityType named(String word) {
        if (word.equals("groups") || word.equals("client-metrics")) {
            throw new ToolException("Settings for " + word + " came with KRaft, and Klamm does not have them.");
        }
        return Stream.of(values())
                .filter(type -> type.plural.equals(word))
                .findFirst()
                .orElseThrow(() -> new ToolException("--entity-type is " + UserText.quote(word) + "; it must be one of "
                        + Stream.of(values()).map(EntityType::toString).collect(joining(", ")) + "."));
    }

    /** Its word in the descriptions of quotas, and in all of Kafka 2.3's. */
    String label() {
        return label;
    }

    String singular() {
        return plural.substring(0, plural.length() - 1);
    }

    boolean hasQuotas() {
        return this == USERS || this == CLIENTS || this == IPS;
    }

    /** Its word for {@code --entity-type}. */
    @Override
    public String toString() {
        return plural;
    }
}
