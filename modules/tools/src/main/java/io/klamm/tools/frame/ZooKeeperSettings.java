package io.klamm.tools.frame;

import io.klamm.config.BrokerConfig;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import java.nio.file.Path;
import org.apache.zookeeper.client.ZKClientConfig;
import io.klamm.metadata.session.ClientSettings;

/** The settings of a tool's ZooKeeper client. They are a broker's, so TLS and the JAAS file work as they do there. */
public final class ZooKeeperSettings {
    private ZooKeeperSettings() {}

    /** {@code tlsFile} has a broker's {@code zookeeper.ssl} keys; its other keys are passed over. */
    public static ZKClientConfig of(@Nullable Path tlsFile) {
        Map<String, String> keys = new HashMap<>(tlsFile == null ? Map.of() : Pairs.inFile(tlsFile));
        keys.keySet().removeIf(key -> !key.startsWith("zookeeper.ssl.") && !key.equals("zookeeper.clientCnxnSocket"));
        // Only its presence counts: the keys are those of an external ZooKeeper.
        keys.put("zookeeper.connect", "localhost:2181");
        return ClientSettings.external(BrokerConfig.of(keys).metadata().zookeeperSecurity());
    }
}
