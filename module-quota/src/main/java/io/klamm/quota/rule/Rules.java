package io.klamm.quota.rule;

import com.google.common.primitives.Doubles;
import io.klamm.config.LiveConfig;
import io.klamm.config.QuotaConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.text.UserText;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import io.klamm.quota.callback.QuotaCallback;
import jakarta.inject.Inject;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the rule book as ZooKeeper has it. Any tool may write there, so a bad value leaves the last good one. */
public final class Rules implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Rules.class);

    private final Mirrors mirrors;
    private final RuleBook book;
    private final QuotaCallback callback;

    @Inject
    Rules(Mirrors mirrors, LiveConfig config, QuotaCallback callback) {
        this.callback = callback;
        this.mirrors = mirrors;
        QuotaConfig quota = config.current().quota();
        Map<Kind, Double> fallbacks = new EnumMap<>(Kind.class);
        Map.of(Kind.PRODUCE, quota.producerDefault(), Kind.FETCH, quota.consumerDefault())
                .forEach((kind, rate) -> {
                    if (rate != QuotaConfig.NO_LIMIT) {
                        fallbacks.put(kind, rate.doubleValue());
                    }
                });
        book = new RuleBook(fallbacks);
    }

    public RuleBook book() {
        return book;
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    @Override
    public void start() {
        for (String root : List.of(Znodes.USER_CONFIGS, Znodes.CLIENT_CONFIGS, Znodes.ADDRESS_CONFIGS)) {
            mirrors.follow(root, (path, node) -> Entity.at(path).ifPresent(entity -> read(entity, node)));
        }
    }

    @Override
    public void stop() {}

    private synchronized void read(Entity entity, @Nullable Znode node) {
        Map<String, String> settings;
        try {
            settings = ConfigNode.parse(node == null ? null : node.text());
        } catch (BadZnodeException e) {
            // The cause may quote a credential.
            LOG.warn("The znode {} cannot be read, so its quotas stay as they were", UserText.quote(entity.path()));
            return;
        }
        if (entity.hasBadAddress() && !settings.isEmpty()) {
            LOG.warn("The znode {} names no IP address, so its quota limits nobody", UserText.quote(entity.path()));
        }
        Map<Kind, Double> quotas = new HashMap<>(book.of(entity));
        for (Kind kind : entity.kinds()) {
            String text = settings.get(kind.key());
            Double value = text == null ? null : Doubles.tryParse(text.trim());
            if (text == null) {
                quotas.remove(kind);
            } else if (value != null && Double.isFinite(value) && value >= 0) {
                quotas.put(kind, value);
            } else {
                LOG.warn(
                        "{} in the znode {} is {}, which is no rate, so it stays as it was",
                        kind.key(),
                        UserText.quote(entity.path()),
                        UserText.quote(text));
            }
        }
        callback.changed(entity, book.of(entity), quotas);
        book.put(entity, quotas);
    }
}
