package io.klamm.tools.frame;

import com.google.common.collect.Maps;
import io.klamm.config.BrokerConfig;
import io.klamm.config.InvalidConfigException;
import io.klamm.metadata.session.ClientSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;

/** The settings of a tool's ZooKeeper client. They are a broker's, so TLS and the JAAS file work as they do there. */
public final class ZooKeeperSettings {
    private ZooKeeperSettings() {}

    /** The {@code zookeeper.} keys of {@code --zk-tls-config-file}, which may be a broker's whole file. */
    public static Map<String, String> inFile(@Nullable Path tlsFile) {
        return tlsFile == null ? Map.of() : Maps.filterKeys(Pairs.inFile(tlsFile), key -> key.startsWith("zookeeper."));
    }

    /** The same, as ZooKeeper's own client takes them. */
    public static ZKClientConfig forClient(@Nullable Path tlsFile, String connectString) {
        Map<String, String> keys = new HashMap<>(inFile(tlsFile));
        keys.put("zookeeper.connect", connectString);
        try {
            return ClientSettings.external(BrokerConfig.of(keys).metadata().zookeeperSecurity());
        } catch (InvalidConfigException invalid) {
            throw new ToolException(String.join("; ", invalid.errors()));
        }
    }
}
