package io.klamm.config;

import com.google.common.collect.Maps;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.Keys;
import io.klamm.config.layer.DynamicLayer;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Layer;
import io.klamm.config.layer.SealedSecrets;
import io.klamm.config.value.BadValueException;
import io.klamm.config.value.Quote;
import java.util.Map;
import java.util.TreeMap;

/**
 * Brokers' dynamic settings, for a tool that writes them to ZooKeeper itself. It does not know the broker's file, so it
 * checks each value alone, and the broker checks the whole when it reads it.
 */
public final class StoredBrokerSettings {
    private static final String ENCODER_PREFIX = "password.encoder.";

    private StoredBrokerSettings() {}

    /**
     * What a znode holds for these values. Secrets among them are sealed by the {@code password.encoder} keys among
     * them, which are not stored.
     *
     * @param perBroker whether they are one broker's, rather than the default of all
     * @throws InvalidConfigException with every error
     */
    public static Map<String, String> of(boolean perBroker, Map<String, String> given) {
        boolean hasSecret =
                given.keySet().stream().anyMatch(name -> !name.startsWith(ENCODER_PREFIX) && isSecret(name));
        Map<String, String> encoder = Maps.filterKeys(given, name -> hasSecret && name.startsWith(ENCODER_PREFIX));
        DynamicLayer layer = new DynamicLayer(
                perBroker ? Layer.PER_BROKER : Layer.CLUSTER_DEFAULT,
                new SealedSecrets(BrokerConfig.of(encoder).settings()));
        Map<String, String> stored = new TreeMap<>();
        Findings findings = new Findings();
        Maps.filterKeys(given, name -> !encoder.containsKey(name)).forEach((name, text) -> {
            try {
                layer.objection(name, text)
                        .ifPresentOrElse(
                                cause -> findings.error("", cause), () -> stored.put(name, layer.toStored(name, text)));
            } catch (BadValueException e) {
                findings.error("", Quote.oneLine(name) + " is set; " + e.getMessage());
            }
        });
        InvalidConfigException.throwIfAny(findings);
        return stored;
    }

    private static boolean isSecret(String name) {
        return Keys.dynamic(name).filter(ConfigKey::isSecret).isPresent();
    }
}
