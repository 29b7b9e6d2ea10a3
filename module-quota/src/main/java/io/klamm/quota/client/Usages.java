package io.klamm.quota.client;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.klamm.quota.rule.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** The {@link Usage} of each quota that is in use, up to a limit, since clients make up their ids. Any thread may call it. */
final class Usages {
    static final int MAX_PER_KIND = 2_000;
    private static final int MAX_TAG_CHARS = 512;
    private static final long IDLE_MS = Duration.ofHours(1).toMillis();

    private final Map<Kind, Map<List<String>, Usage>> byKind =
            Maps.toMap(List.of(Kind.values()), kind -> new ConcurrentHashMap<>());
    private final AtomicLong edition = new AtomicLong();

    /** {@code tags} are keys and values in turn. */
    Usage of(Kind kind, List<String> tags) {
        Map<List<String>, Usage> usages = requireNonNull(byKind.get(kind));
        boolean listable =
                tags.stream().mapToInt(String::length).sum() <= MAX_TAG_CHARS && usages.size() < MAX_PER_KIND;
        return listable ? usages.computeIfAbsent(tags, Usage::new) : usages.getOrDefault(tags, Usage.UNLISTED);
    }

    List<Usage> charged(Kind kind) {
        return requireNonNull(byKind.get(kind)).values().stream()
                .filter(usage -> usage.share != null)
                .toList();
    }

    /** Rises when some are forgotten, so that their connections ask anew. */
    long edition() {
        return edition.get();
    }

    void expire(long nowMs) {
        for (Map<List<String>, Usage> usages : byKind.values()) {
            if (usages.values().removeIf(usage -> usage.share == null || nowMs - usage.usedAtMs >= IDLE_MS)) {
                edition.incrementAndGet();
            }
        }
    }
}
