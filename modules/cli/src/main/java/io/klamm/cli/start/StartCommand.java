package io.klamm.cli.start;

import io.klamm.broker.wiring.WiredBroker;
import io.klamm.cli.config.ConfigInput;
import io.klamm.cli.logging.BrokerLogging;
import io.klamm.cli.speed.HeadStart;
import io.klamm.config.BrokerConfig;
import io.klamm.config.InvalidConfigException;
import io.klamm.core.lifecycle.BootException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code klamm start}: runs one broker until a signal or a fatal error stops it. The main thread owns it. */
@Command(name = "start", description = "Runs a broker until SIGTERM or Ctrl-C stops it.")
public final class StartCommand implements Callable<Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(StartCommand.class);
    private static final int STOPPED = 0;
    private static final int FAILED = 1;

    @Mixin
    private ConfigInput input;

    @Mixin
    private DaemonMarker daemonMarker = new DaemonMarker();

    StartCommand() {
        this(new ConfigInput());
    }

    public StartCommand(ConfigInput input) {
        this.input = input;
    }

    @Override
    public Integer call() {
        BrokerLogging logging = new BrokerLogging(daemonMarker.isGiven());
        try {
            return serve(boot(logging), logging);
        } catch (InvalidConfigException refused) {
            refused.warnings().forEach(LOG::warn);
            refused.errors().forEach(error -> logging.tell(System.err, Level.ERROR, error));
        } catch (BootException refused) {
            LOG.debug("The boot failed", refused);
            logging.tell(System.err, Level.ERROR, String.valueOf(refused.getMessage()));
        } catch (RuntimeException failure) {
            LOG.error("The boot failed", failure);
        }
        return FAILED;
    }

    private WiredBroker boot(BrokerLogging logging) {
        String logDir = System.getenv().getOrDefault("LOG_DIR", "");
        if (!logDir.isEmpty()) {
            logging.alsoWriteIn(Path.of(logDir));
        }
        BrokerConfig config = HeadStart.beside(WiredBroker::loadProtocol, () -> input.load(LOG::warn));
        // This JVM is the broker's own, so it may keep clients from making it repeat handshakes.
        System.getProperties().putIfAbsent("jdk.tls.rejectClientInitiatedRenegotiation", "true");
        WiredBroker broker = HeadStart.beside(WiredBroker::loadNetwork, () -> new WiredBroker(config));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stopOnSignal(broker), "klamm-shutdown"));
        // The next voter may be started only after the start script has returned for this one.
        broker.zooKeeper().heldUpByVoters().thenRun(daemonMarker::release);
        broker.start();

        logging.bootEnded();
        logging.tell(System.out, Level.INFO, Banner.of(broker, config, logging.file()));
        daemonMarker.release();
        return broker;
    }

    private static int serve(WiredBroker broker, BrokerLogging logging) {
        Throwable failure = broker.stopped()
                .handle((nothing, thrown) -> thrown)
                .toCompletableFuture()
                .join();
        if (failure == null) {
            return STOPPED;
        }
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        logging.tell(System.err, Level.ERROR, "The broker has stopped: " + cause.getMessage());
        return FAILED;
    }

    private static void stopOnSignal(WiredBroker broker) {
        if (!broker.stopped().toCompletableFuture().isDone()) {
            LOG.info("Stopping");
            broker.stop();
            LOG.info("Stopped");
        }
    }
}
