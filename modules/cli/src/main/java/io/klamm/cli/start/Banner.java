package io.klamm.cli.start;

import io.klamm.broker.wiring.WiredBroker;
import io.klamm.cli.Version;
import io.klamm.config.BrokerConfig;
import io.klamm.config.MetadataConfig;
import io.klamm.config.QuorumConfig;
import io.klamm.metadata.ZooKeeperAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.kafka.common.Endpoint;

/** The last lines of a boot: where to connect, and where the data is. */
final class Banner {
    private Banner() {}

    static String of(WiredBroker broker, BrokerConfig config, Optional<Path> logFile) {
        StringJoiner lines = new StringJoiner(System.lineSeparator());
        lines.add(Version.text() + " is ready: broker " + broker.identity().id() + " of cluster "
                + broker.identity().clusterId() + ", in process "
                + ProcessHandle.current().pid());
        for (Endpoint endpoint : broker.endpoints()) {
            lines.add("  Connect to  " + WiredBroker.hostAndPort(endpoint) + " (" + endpoint.listener() + ")");
        }
        broker.httpUrl().ifPresent(url -> lines.add("  HTTP        " + url));
        if (config.console().enabled()) {
            broker.httpUrl().ifPresent(url -> lines.add("  Console     " + url + "/console/"));
        }
        ZooKeeperAddress zooKeeper = broker.zooKeeper();
        lines.add("  ZooKeeper   " + zooKeeper.connectString() + role(config.metadata()));
        for (Path logDir : config.log().logDirs()) {
            lines.add("  Data        " + logDir.toAbsolutePath().normalize());
        }
        logFile.ifPresent(file -> lines.add("  Log         " + file));
        return lines.toString();
    }

    private static String role(MetadataConfig config) {
        if (!config.runsZooKeeper()) {
            return "";
        }
        QuorumConfig quorum = config.quorum();
        return quorum.isEnsemble() ? " (embedded, one of " + quorum.voters().size() + " voters)" : " (embedded)";
    }
}
