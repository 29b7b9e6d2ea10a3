package io.klamm.group.consumer;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import io.klamm.coordinator.format.ClientPattern;
import io.klamm.group.records.Subscriber;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.TopicImage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The topics that a group's members subscribe to, by name or by expression. The shard's thread owns it. */
final class Interests {
    static final int MAX_EXPRESSIONS = 1000;

    private static final int MATCH_BYTES = 50;

    private final Multiset<String> names = HashMultiset.create();
    private final Map<String, Expression> expressions = new HashMap<>();
    private long sizeBytes;

    void add(Subscriber member) {
        names.addAll(member.topics());
        if (!member.regex().isEmpty()) {
            expressions.computeIfAbsent(member.regex(), Expression::new).users++;
        }
    }

    void remove(Subscriber member) {
        member.topics().forEach(names::remove);
        Expression expression = expressions.get(member.regex());
        if (expression != null && --expression.users == 0) {
            expressions.remove(member.regex());
            sizeBytes -= expression.chargedBytes;
        }
    }

    /** Whether a member with {@code regex} would bring an expression that the group does not have. */
    boolean isNew(String regex) {
        return !regex.isEmpty() && !expressions.containsKey(regex);
    }

    boolean isFull() {
        return expressions.size() >= MAX_EXPRESSIONS;
    }

    /** Whether any member subscribes to a topic of this name, which need not exist. */
    boolean includes(String topic) {
        return names.contains(topic) || expressions.values().stream().anyMatch(expression -> expression.matches(topic));
    }

    /** The names of the topics in {@code catalog} that {@code regex} matches. It is empty, or a member's. */
    Set<String> matching(String regex, ClusterImage catalog) {
        Expression expression = expressions.get(regex);
        return expression == null ? Set.of() : expression.resolve(catalog);
    }

    /** Changes when a topic that is subscribed to comes, goes, grows or is made anew. */
    long hash(ClusterImage catalog) {
        Set<String> all = new HashSet<>(names.elementSet());
        expressions.values().forEach(expression -> all.addAll(expression.resolve(catalog)));
        long hash = 0;
        for (String name : all) {
            TopicImage topic = catalog.topic(name);
            if (topic != null) {
                hash += Hashing.farmHashFingerprint64()
                        .newHasher()
                        .putLong(topic.id().getMostSignificantBits())
                        .putLong(topic.id().getLeastSignificantBits())
                        .putInt(topic.partitions().size())
                        .hash()
                        .asLong();
            }
        }
        return hash;
    }

    /** Of the expressions. Names are counted with their members. */
    long sizeBytes() {
        return sizeBytes;
    }

    private final class Expression {
        private final @Nullable ClientPattern pattern;
        private ClusterImage resolvedIn = ClusterImage.EMPTY;
        private Set<String> matched = Set.of();
        private int users;
        private long chargedBytes;

        Expression(String regex) {
            pattern = compileStored(regex);
            charge();
        }

        /** One that is beyond the limits was stored by other software, and matches nothing. */
        private static @Nullable ClientPattern compileStored(String regex) {
            try {
                return ClientPattern.compile(regex);
            } catch (IllegalArgumentException refused) {
                return null;
            }
        }

        /** Runs the pattern only on names that it has not seen. */
        boolean matches(String topic) {
            return resolvedIn.topic(topic) != null
                    ? matched.contains(topic)
                    : pattern != null && pattern.matches(topic);
        }

        Set<String> resolve(ClusterImage catalog) {
            if (!catalog.equals(resolvedIn)) {
                matched = catalog.topics().stream()
                        .map(TopicImage::name)
                        .filter(this::matches)
                        .collect(toSet());
                resolvedIn = catalog;
                charge();
            }
            return matched;
        }

        private void charge() {
            long bytes = (pattern == null ? 0 : pattern.sizeBytes()) + (long) matched.size() * MATCH_BYTES;
            sizeBytes += bytes - chargedBytes;
            chargedBytes = bytes;
        }
    }
}
