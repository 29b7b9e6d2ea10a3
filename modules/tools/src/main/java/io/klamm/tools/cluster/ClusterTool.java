package io.klamm.tools.cluster;

import io.klamm.config.BrokerConfig;
import io.klamm.config.InvalidConfigException;
import io.klamm.config.MetadataConfig;
import io.klamm.metadata.session.Visit;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.ToolException;
import io.klamm.tools.frame.ZooKeeperSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that reaches the cluster through a broker, or as Kafka 2's tools did, through ZooKeeper. */
public abstract class ClusterTool extends ClientTool {

    private static final String CONNECT_TIMEOUT_MS = "5000";

    @Option(
            names = "--zookeeper",
            paramLabel = "HOST:PORT,...[/CHROOT]",
            description = "Goes to ZooKeeper instead of a broker, and prints as Kafka 2.3 did.")
    @Nullable
    String zooKeeper;

    @Option(
            names = "--zk-tls-config-file",
            paramLabel = "FILE",
            description = "The zookeeper.ssl keys for --zookeeper, as in a broker's file.")
    @Nullable
    Path zooKeeperTlsFile;

    private @Nullable Visit visit;

    protected ClusterTool() {}

    /** The {@code zookeeper.} keys that the command line has; none if it goes to a broker. */
    protected Map<String, String> zooKeeperSettings() {
        return zooKeeper == null ? Map.of() : Map.of("zookeeper.connect", zooKeeper);
    }

    protected final boolean viaZooKeeper() {
        return !zooKeeperSettings().isEmpty();
    }

    /** Refuses the flags of one way of connecting together with the other. */
    protected final void requireOneWay() {
        if (viaZooKeeper()) {
            refuseWith(
                    "ZooKeeper's address",
                    "--bootstrap-server",
                    "--bootstrap-controller",
                    "--command-config",
                    "--command-property");
        } else {
            refuseWith("a broker's address", "--zk-tls-config-file");
        }
    }

    /** It is closed when the command ends. */
    protected final Visit visit() throws IOException {
        if (visit == null) {
            Map<String, String> settings = new HashMap<>(Map.of("zookeeper.connection.timeout.ms", CONNECT_TIMEOUT_MS));
            settings.putAll(ZooKeeperSettings.inFile(zooKeeperTlsFile));
            settings.putAll(zooKeeperSettings());
            MetadataConfig config = BrokerConfig.of(settings).metadata();
            if (config.zookeeperConnect().isEmpty()) {
                throw new ToolException("Name ZooKeeper's address, as HOST:PORT.");
            }
            visit = closeAtEnd(new Visit(config));
        }
        return visit;
    }

    protected final Topics topics() throws IOException {
        return viaZooKeeper() ? new ZooKeeperTopics(visit()) : new AdminTopics(admin());
    }

    @Override
    protected String explain(Throwable failure) {
        return failure instanceof InvalidConfigException invalid
                ? String.join("; ", invalid.errors()).replaceFirst("[.]?$(?<![?])", ".")
                : super.explain(failure);
    }
}
