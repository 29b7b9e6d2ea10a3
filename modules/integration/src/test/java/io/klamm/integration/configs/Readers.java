package io.klamm.integration.configs;

import com.google.common.collect.ImmutableSet;
import com.google.common.graph.Traverser;
import com.google.common.reflect.ClassPath;
import io.klamm.config.ThrottleNames;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the class files of the broker's subsystems take from the config module. */
final class Readers {
    private static final String CONFIG = "io/klamm/config/";
    private static final Pattern NO_SUBSYSTEM = Pattern.compile("io/klamm/(config|cli|testkit|seeds|integration)/.*");
    /** Factories and checks look at values without acting on them. */
    private static final Pattern PREPARES = Pattern.compile(
            CONFIG
                    + "((BrokerConfig|LiveConfig|BootCheck|ConfigLoader|LoadedConfig|ConfigManual|Descriptions)\\W.*|.*/.*|.*\\.from)");

    /** Kafka's login handler for OAuth loads it by name. */
    private static final String TOKEN_RETRIEVER = "org/apache/kafka/common/security/oauthbearer/DefaultJwtRetriever";

    private final Map<String, ClassFacts> facts = new HashMap<>();
    private final Set<String> members;
    private final Set<String> strings = new HashSet<>();

    Readers() throws IOException {
        List<String> subsystems = ClassPath.from(getClass().getClassLoader()).getAllClasses().stream()
                .map(type -> type.getName().replace('.', '/'))
                .filter(name -> name.startsWith("io/klamm/")
                        && !NO_SUBSYSTEM.matcher(name).matches())
                .toList();
        List<String> direct = subsystems.stream()
                .flatMap(name -> factsOf(name).uses().values().stream())
                .filter(member -> member.startsWith(CONFIG))
                .toList();
        members = ImmutableSet.copyOf(Traverser.forGraph(this::usedByView).breadthFirst(direct));
        Traverser.forGraph(this::securityClassesUsedBy)
                .breadthFirst(Stream.concat(
                                subsystems.stream().filter(name -> name.matches("io/klamm/(security|quota)/.*")),
                                Stream.of(TOKEN_RETRIEVER))
                        .toList())
                .forEach(name -> strings.addAll(factsOf(name).strings()));
    }

    /** Whether a subsystem reads it, itself or through another method of a typed view. */
    boolean read(RecordComponent component) {
        return members.contains(component.getDeclaringRecord().getName().replace('.', '/') + "." + component.getName());
    }

    /** Whether the security or quota code, or a security class of kafka-clients that they use, has the key's name. */
    boolean lookUp(String key) {
        return strings.contains(key);
    }

    /** Whether a subsystem reads the constant with the key's name, to find the key in a znode by itself. */
    boolean readNameOf(String key) {
        return Stream.of(ThrottleNames.class.getFields())
                .filter(field -> members.contains(CONFIG + "ThrottleNames." + field.getName()))
                .anyMatch(field -> key.equals(valueOf(field)));
    }

    private static Object valueOf(java.lang.reflect.Field constant) {
        try {
            return constant.get(null);
        } catch (IllegalAccessException e) {
            throw new LinkageError(constant + " is not public", e);
        }
    }

    private List<String> usedByView(String member) {
        return PREPARES.matcher(member).matches()
                ? List.of()
                : factsOf(ClassFacts.ownerOf(member)).uses().get(member).stream()
                        .filter(used -> used.startsWith(CONFIG))
                        .toList();
    }

    private List<String> securityClassesUsedBy(String name) {
        return factsOf(name).uses().values().stream()
                .map(ClassFacts::ownerOf)
                .filter(owner -> owner.startsWith("org/apache/kafka/common/security/"))
                .toList();
    }

    private ClassFacts factsOf(String name) {
        return facts.computeIfAbsent(name, ClassFacts::of);
    }
}
