package io.klamm.tools.frame;

import java.util.List;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
/** The table of commands. Classes are named as text, so that a run loads only the one that it needs. */
public final class Commands {
    /**
     * @param name the subcommand of {@code klamm}
     * @param script Kafka's name for it in {@code bin/}, without {@code .sh}; null if Kafka has none
     * @param className the {@link Tool}
     * @param kafkaClasses what {@code kafka-run-class} knows it by
     */
    public record Entry(String name, @Nullable String script, String className, List<String> kafkaClasses) {
        Class<? extends Tool> load() {
            try {
                return Class.forName(className).asSubclass(Tool.class);
            } catch (ClassNotFoundException e) {
                throw new IllegalStateException("The command " + name + " has no class " + className, e);
            }
        }
    }

    public static final List<Entry> ALL = List.of(
            entry(
                    "topics",
                    "kafka-topics",
                    "io.klamm.tools.topics.TopicsCommand",
                    "kafka.admin.TopicCommand",
                    "org.apache.kafka.tools.TopicCommand"));

    private Commands() {}

    private static Entry entry(String name, @Nullable String script, String className, String... kafkaClasses) {
        return new Entry(name, script, className, List.of(kafkaClasses));
    }

    /** Finds a command by either of its names. */
    public static Optional<Entry> named(String word) {
        return ALL.stream()
                .filter(entry -> word.equals(entry.name()) || word.equals(entry.script()))
                .findFirst();
    }
}
