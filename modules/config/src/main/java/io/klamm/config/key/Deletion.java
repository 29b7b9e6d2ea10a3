package io.klamm.config.key;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The keys that decide when records are deleted. While one of them is in doubt, none are. */
public final class Deletion {
    private static final List<ConfigKey<?>> TOPIC_KEYS = List.of(
            TopicKeys.CLEANUP_POLICY,
            TopicKeys.RETENTION_MS,
            TopicKeys.RETENTION_BYTES,
            TopicKeys.DELETE_RETENTION_MS,
            TopicKeys.MIN_COMPACTION_LAG_MS);

    private Deletion() {}

    /** Whether one of them, for a topic or as a broker's default, is {@code stored} and has no {@code usable} value. */
    public static boolean isInDoubt(Map<String, String> stored, Map<String, String> usable) {
        return TOPIC_KEYS.stream()
                .flatMap(key -> Stream.concat(Stream.of(key.name()), key.fallsBackTo().stream()))
                .anyMatch(name -> stored.containsKey(name) && !usable.containsKey(name));
    }
}
