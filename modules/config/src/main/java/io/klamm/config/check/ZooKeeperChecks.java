package io.klamm.config.check;

import static io.klamm.config.key.MetadataKeys.CONTROLLER_QUORUM_VOTERS;
import static io.klamm.config.key.ZooKeeperKeys.KLAMM_ZOOKEEPER_SECRET;
import static io.klamm.config.key.ZooKeeperKeys.ZOOKEEPER_CLIENT_CNXN_SOCKET;
import static io.klamm.config.key.ZooKeeperKeys.ZOOKEEPER_CONNECT;
import static io.klamm.config.key.ZooKeeperKeys.ZOOKEEPER_SET_ACL;
import static io.klamm.config.key.ZooKeeperKeys.ZOOKEEPER_SSL_CLIENT_ENABLE;

import io.klamm.config.QuorumConfig;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Settings;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.config.types.Password;

/** The rules for the keys that secure ZooKeeper. A broker that breaks one would run less protected than it should. */
public final class ZooKeeperChecks {
    /** Whoever reaches a voter's port can test guesses of the secret at leisure. */
    private static final int MIN_SECRET_LENGTH = 16;

    private final Settings settings;
    private final Rules rules;

    private ZooKeeperChecks(Settings settings, Findings findings) {
        this.settings = settings;
        rules = new Rules(settings, findings);
    }

    /** {@code secured} says whether the broker has security configured. */
    public static void run(Settings settings, boolean secured, Findings findings) {
        ZooKeeperChecks checks = new ZooKeeperChecks(settings, findings);
        if (settings.find(ZOOKEEPER_CONNECT).isPresent()) {
            checks.external();
        } else {
            checks.embedded(secured);
        }
    }

    private void external() {
        if (settings.find(KLAMM_ZOOKEEPER_SECRET).isPresent()) {
            rules.warn(
                    "klamm.zookeeper.secret has no effect: it guards the embedded ZooKeeper, and zookeeper.connect is set",
                    KLAMM_ZOOKEEPER_SECRET);
        }
        String socket = settings.find(ZOOKEEPER_CLIENT_CNXN_SOCKET).orElse("");
        if (!socket.matches("((org\\.apache\\.zookeeper\\.)?ClientCnxnSocket(NIO|Netty))?")) {
            rules.error(
                    rules.mention(ZOOKEEPER_CLIENT_CNXN_SOCKET)
                            + "; it must be org.apache.zookeeper.ClientCnxnSocketNetty or org.apache.zookeeper.ClientCnxnSocketNIO",
                    ZOOKEEPER_CLIENT_CNXN_SOCKET);
        }
    }

    private void embedded(boolean secured) {
        for (ConfigKey<Boolean> key : List.of(ZOOKEEPER_SET_ACL, ZOOKEEPER_SSL_CLIENT_ENABLE)) {
            if (settings.get(key)) {
                rules.error(
                        rules.mention(key)
                                + "; this release honours it only with zookeeper.connect, and guards the embedded ZooKeeper with klamm.zookeeper.secret",
                        key);
            }
        }
        Optional<Password> secret = settings.find(KLAMM_ZOOKEEPER_SECRET);
        if (secret.isPresent() && secret.get().value().length() < MIN_SECRET_LENGTH) {
            rules.error(
                    "klamm.zookeeper.secret must have at least " + MIN_SECRET_LENGTH + " characters",
                    KLAMM_ZOOKEEPER_SECRET);
        }
        if (secret.isEmpty() && secured && !QuorumConfig.from(settings).voters().isEmpty()) {
            rules.error(
                    "This broker has security configured, and whoever reaches controller.quorum.voters could undo it:"
                            + " set klamm.zookeeper.secret to the same random text on every broker",
                    CONTROLLER_QUORUM_VOTERS);
        }
    }
}
