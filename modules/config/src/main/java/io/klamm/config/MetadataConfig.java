package io.klamm.config;

import io.klamm.config.key.LogKeys;
import io.klamm.config.key.MetadataKeys;
import io.klamm.config.key.Values;
import io.klamm.config.key.ZooKeeperKeys;
import java.nio.file.Path;
import java.util.Optional;

/** The broker's identity, and its ZooKeeper.
 *
 * @param brokerId -1 if none is set
 * @param zookeeperConnect nothing for the embedded ZooKeeper
 * @param embeddedZookeeperPort 0 for a free one
 */
public record MetadataConfig(
        int brokerId,
        boolean brokerIdGenerationEnable,
        int reservedBrokerMaxId,
        Optional<String> brokerRack,
        Optional<String> zookeeperConnect,
        int zookeeperSessionTimeoutMs,
        int zookeeperConnectionTimeoutMs,
        int zookeeperMaxInFlightRequests,
        int embeddedZookeeperPort,
        Path embeddedZookeeperDataDir,
        QuorumConfig quorum,
        ZooKeeperSecurity zookeeperSecurity) {

    static MetadataConfig from(Values values) {
        return new MetadataConfig(
                values.get(MetadataKeys.BROKER_ID),
                values.get(MetadataKeys.BROKER_ID_GENERATION_ENABLE),
                values.get(MetadataKeys.RESERVED_BROKER_MAX_ID),
                values.find(MetadataKeys.BROKER_RACK),
                values.find(ZooKeeperKeys.ZOOKEEPER_CONNECT),
                values.get(ZooKeeperKeys.ZOOKEEPER_SESSION_TIMEOUT_MS),
                values.get(ZooKeeperKeys.ZOOKEEPER_CONNECTION_TIMEOUT_MS),
                values.get(ZooKeeperKeys.ZOOKEEPER_MAX_IN_FLIGHT_REQUESTS),
                values.get(ZooKeeperKeys.KLAMM_ZOOKEEPER_PORT),
                values.find(ZooKeeperKeys.KLAMM_ZOOKEEPER_DATA_DIR)
                        .map(Path::of)
                        .orElseGet(() -> Path.of(values.get(LogKeys.LOG_DIRS).get(0), EMBEDDED_ZOOKEEPER_FOLDER)),
                QuorumConfig.from(values),
                ZooKeeperSecurity.from(values));
    }

    /** The folder in the first log dir that holds the embedded ZooKeeper's data by default, and is no partition. */
    public static final String EMBEDDED_ZOOKEEPER_FOLDER = ".zookeeper";

    /** Whether a ZooKeeper server runs inside this broker. */
    public boolean runsZooKeeper() {
        return zookeeperConnect.isEmpty()
                && (quorum.voters().isEmpty() || quorum.own().isPresent());
    }

    /** Whether one broker can be the whole cluster: its ZooKeeper is embedded, and has one node. */
    public boolean mayBeAlone() {
        return zookeeperConnect.isEmpty() && !quorum.isEnsemble();
    }

    /** Whether the settings alone show that this broker is the whole cluster. Others may join a single voter. */
    static boolean isAlone(Values values) {
        return values.find(ZooKeeperKeys.ZOOKEEPER_CONNECT).isEmpty()
                && QuorumConfig.from(values).voters().isEmpty();
    }
}
