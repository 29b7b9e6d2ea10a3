package io.klamm.cli.zookeeper;

import com.google.common.base.Throwables;
import io.klamm.cli.logging.ZooKeeperLogging;
import io.klamm.cli.start.DaemonMarker;
import io.klamm.core.lifecycle.BootException;
import io.klamm.tools.frame.Failures;
import io.klamm.tools.frame.Terminal;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import org.apache.zookeeper.server.admin.AdminServer.AdminServerException;
import org.apache.zookeeper.server.quorum.QuorumPeerConfig;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code zookeeper-server-start}: runs ZooKeeper's own server until a signal ends the process. */
@Command(
        name = "zookeeper-server-start",
        customSynopsis = "zookeeper-server-start [-daemon] FILE",
        description = {
            "Runs a ZooKeeper server, alone or as a member of an ensemble.",
            "With -daemon it returns once the server serves, has failed to, or waits for other members."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  klamm zookeeper-server-start config/zookeeper.properties",
            "  zookeeper-server-start.sh -daemon /etc/zookeeper/zoo.cfg"
        })
public final class ZooKeeperStartCommand implements Callable<Integer> {
    private static final int FAILED = 1;

    @Parameters(paramLabel = "FILE", description = "A zoo.cfg.")
    private String file = "";

    @Mixin
    private DaemonMarker daemonMarker = new DaemonMarker();

    ZooKeeperStartCommand() {}

    @Override
    public Integer call() {
        ZooKeeperLogging logging = new ZooKeeperLogging();
        try {
            QuorumPeerConfig config = ZooCfg.read(Path.of(file), Terminal.ofProcess());
            // The members of an ensemble may share a LOG_DIR.
            String logName = config.isDistributed() ? "zookeeper-" + config.getServerId() : "zookeeper";
            Optional<Path> log = logging.begin(daemonMarker.isGiven(), logName + ".log");
            ZooKeeperRun.untilFailure(config, serves -> announce(config, serves, log));
            System.err.println("Error: ZooKeeper has stopped by itself; its log says why.");
        } catch (ToolException | BootException refused) {
            System.err.println("Error: " + refused.getMessage());
        } catch (IOException | AdminServerException | RuntimeException failure) {
            System.err.println("Error: ZooKeeper cannot run: " + Failures.reason(Throwables.getRootCause(failure)));
        }
        return FAILED;
    }

    private void announce(QuorumPeerConfig config, boolean serves, Optional<Path> log) {
        StringJoiner banner = new StringJoiner("\n");
        banner.add("ZooKeeper" + (config.isDistributed() ? " server " + config.getServerId() : "")
                + (serves ? " is ready" : " waits for a quorum")
                + ", in process " + ProcessHandle.current().pid());
        ZooCfg.clientAddresses(config).forEach(address -> banner.add("  Connect to  " + ZooCfg.text(address)));
        banner.add("  Data        " + config.getDataDir());
        log.ifPresent(path -> banner.add("  Log         " + path));
        System.out.println(banner);
        daemonMarker.release();
    }
}
