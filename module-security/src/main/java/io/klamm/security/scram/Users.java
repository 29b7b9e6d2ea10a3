package io.klamm.security.scram;

import io.klamm.core.text.UserText;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Entities;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.security.scram.ScramCredential;
import org.apache.kafka.common.security.scram.internals.ScramCredentialUtils;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.apache.kafka.common.utils.internals.Sanitizer;

/** The SCRAM credentials in {@code /config/users}, as one mirror shows them. A user's quotas share that znode. */
final class Users {
    private static final int MAX_USERS = 100_000;

    private final Entities nodes;

    Users(Mirror mirror) {
        nodes = mirror.entities();
    }

    /** Those that cannot be read are left out, so that nobody logs in by them. */
    Map<ScramMechanism, ScramCredential> credentialsOf(String user) {
        Map<ScramMechanism, ScramCredential> credentials = new EnumMap<>(ScramMechanism.class);
        Map<String, String> settings =
                user.isEmpty() ? Map.of() : settingsAt(pathOf(user)).orElse(Map.of());
        for (ScramMechanism mechanism : ScramMechanism.values()) {
            Optional.ofNullable(settings.get(mechanism.mechanismName()))
                    .flatMap(Users::parse)
                    .ifPresent(credential -> credentials.put(mechanism, credential));
        }
        return credentials;
    }

    /** Of all who have a znode, with or without a credential. */
    Stream<String> names() {
        return nodes.below(Znodes.USER_CONFIGS).keySet().stream()
                .map(path -> path.substring(Znodes.USER_CONFIGS.length() + 1))
                .filter(step -> step.matches("([\\w.-]|%\\p{XDigit}{2})+"))
                .map(Sanitizer::desanitize);
    }

    /** Sets the user's credentials that {@code changes} has, and removes those for which it has none. */
    List<Write> change(String user, Map<ScramMechanism, Optional<ScramCredential>> changes) {
        String path = pathOf(user);
        Map<String, String> settings = new HashMap<>(settingsAt(path)
                .orElseThrow(() -> new Refusal(
                        Errors.UNKNOWN_SERVER_ERROR,
                        "The znode " + UserText.quote(path) + " cannot be read; repair or delete it.")));
        changes.forEach((mechanism, credential) -> {
            if (credential.isPresent()) {
                settings.put(mechanism.mechanismName(), ScramCredentialUtils.credentialToString(credential.get()));
            } else if (settings.remove(mechanism.mechanismName()) == null) {
                throw new Refusal(
                        Errors.RESOURCE_NOT_FOUND, "The user has no credential for " + mechanism.mechanismName() + ".");
            }
        });
        if (nodes.get(path) == null && nodes.below(Znodes.USER_CONFIGS).size() >= MAX_USERS) {
            throw new Refusal(Errors.POLICY_VIOLATION, "There may be at most " + MAX_USERS + " users.");
        }
        return Stream.concat(
                        nodes.put(path, ConfigNode.text(settings), new HashSet<>()).stream(),
                        Stream.of(Write.noticeOf(path)))
                .toList();
    }

    static Optional<ScramCredential> parse(String text) {
        try {
            return Optional.of(ScramCredentialUtils.credentialFromString(text));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private Optional<Map<String, String>> settingsAt(String path) {
        Znode node = nodes.get(path);
        try {
            return Optional.of(ConfigNode.parse(node == null ? null : node.text()));
        } catch (BadZnodeException e) {
            return Optional.empty();
        }
    }

    private static String pathOf(String user) {
        return Znodes.USER_CONFIGS + "/" + Znodes.entityName(user);
    }
}
