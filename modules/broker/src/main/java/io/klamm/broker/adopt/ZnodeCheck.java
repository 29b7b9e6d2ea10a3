package io.klamm.broker.adopt;

import com.google.common.primitives.Doubles;
import io.klamm.config.BrokerConfig;
import io.klamm.core.text.UserText;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.MirrorBuilder;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.TreeWatch;
import io.klamm.metadata.session.ZnodeReader;
import io.klamm.metadata.znode.AclNode;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.RequestNode;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.TokenNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.security.scram.internals.ScramCredentialUtils;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.jspecify.annotations.Nullable;

/** Reads each znode that a broker would, with the parser that the broker would use. One thread makes one run. */
final class ZnodeCheck {
    private static final String OLD_CONSUMERS = "/consumers";

    private interface Parser {
        void read(@Nullable String text) throws BadZnodeException;
    }

    private final BrokerConfig config;
    private final Report report;
    private int acls;
    private int credentials;
    private int quotas;
    private int tokens;

    ZnodeCheck(BrokerConfig config, Report report) {
        this.config = config;
        this.report = report;
    }

    Mirror run(ZnodeReader znodes) {
        Map<String, Znode> all = new TreeMap<>(znodes.trees(MirrorBuilder.ROOTS));
        Mirror mirror = new MirrorBuilder(broker -> false, this::unreadable)
                .apply(new TreeWatch.Changes(all, Set.of(), Set.of()))
                .mirror();
        all.forEach((path, node) -> parserOf(path).ifPresent(parser -> parse(path, node, parser)));
        Znode block = znodes.read(Znodes.PRODUCER_ID_BLOCK);
        if (block != null) {
            parse(Znodes.PRODUCER_ID_BLOCK, block, SmallNodes::lastProducerId);
        }
        if (tokens > 0 && config.security().tokens().secret().isEmpty()) {
            report.warn("No delegation token can be used, since delegation.token.secret.key is not set.");
        }
        int oldGroups = znodes.children(OLD_CONSUMERS).size();
        if (oldGroups > 0) {
            report.warn(oldGroups + " group(s) keep offsets under " + OLD_CONSUMERS + ", where Klamm does not look.");
        }
        report.found(
                mirror.topics().values().stream().filter(StoredTopic::exists).count() + " topic(s), " + acls
                        + " ACL(s), " + credentials + " SCRAM credential(s), " + tokens + " token(s) and " + quotas
                        + " quota(s) in ZooKeeper");
        return mirror;
    }

    /** For what the mirror keeps as text. */
    private Optional<Parser> parserOf(String path) {
        if (AclNode.patternAt(path) != null) {
            return Optional.of(text -> acls += AclNode.parse(text).size());
        }
        if (isBelow(path, Znodes.TOKENS)) {
            return Optional.of(text -> {
                TokenNode.parse(text);
                tokens++;
            });
        }
        if (isBelow(path, Znodes.TOPIC_CONFIGS)) {
            return Optional.of(text -> checkTopicSettings(path, text));
        }
        if (isBelow(path, Znodes.USER_CONFIGS)
                || isBelow(path, Znodes.CLIENT_CONFIGS)
                || isBelow(path, Znodes.ADDRESS_CONFIGS)) {
            return Optional.of(text -> ConfigNode.parse(text).forEach((key, value) -> checkEntry(path, key, value)));
        }
        return path.equals(Znodes.REASSIGNMENT_REQUEST) || path.equals(Znodes.ELECTION_REQUEST)
                ? Optional.of(RequestNode::parse)
                : Optional.empty();
    }

    private void checkTopicSettings(String path, @Nullable String text) {
        try {
            config.storedTopic(
                    ConfigNode.parse(text),
                    Map.of(),
                    problem -> report.error(
                            "A setting in " + UserText.quote(path) + " would not be used: " + problem + "."));
        } catch (BadZnodeException reportedByTheMirror) {
            return;
        }
    }

    /** Of a user, a client id or an address. The value may be a credential. */
    private void checkEntry(String path, String key, String value) {
        boolean readable;
        if (ScramMechanism.isScram(key)) {
            credentials++;
            readable = isCredential(value);
        } else {
            quotas++;
            Double rate = Doubles.tryParse(value.trim());
            readable = rate != null && Double.isFinite(rate) && rate >= 0;
        }
        if (!readable) {
            report.error(UserText.quote(key) + " in the znode " + UserText.quote(path) + " cannot be read.");
        }
    }

    private static boolean isCredential(String text) {
        try {
            ScramCredentialUtils.credentialFromString(text);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private void parse(String path, Znode node, Parser parser) {
        try {
            parser.read(node.text());
        } catch (BadZnodeException e) {
            unreadable(path, String.valueOf(e.getMessage()));
        }
    }

    private void unreadable(String path, String cause) {
        report.error("The znode " + UserText.quote(path) + " cannot be used, because " + cause + ".");
    }

    private static boolean isBelow(String path, String root) {
        return path.startsWith(root + "/");
    }
}
