package io.klamm.broker.adopt;

import io.klamm.broker.wiring.WiredBroker;
import io.klamm.config.BootCheck;
import io.klamm.config.BrokerConfig;
import io.klamm.config.InvalidConfigException;
import io.klamm.config.LiveConfig;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.text.UserText;
import io.klamm.log.dirs.DirSurvey;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.session.Precheck;
import io.klamm.metadata.session.ZnodeReader;
import io.klamm.metadata.znode.Tombstones;
import io.klamm.metadata.znode.Znodes;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Reads all that a broker would take over from Kafka, and reports what would not carry over. It writes no file and no
 * znode, and takes no lock, so Kafka may still be running. One thread makes one run.
 */
public final class AdoptionCheck {
    private final BrokerConfig config;
    private final Report report;

    public AdoptionCheck(BrokerConfig config, Report report) {
        this.config = config;
        this.report = report;
    }

    /** A part that fails holds up only those that depend on it. */
    public void run() {
        attempt(this::checkSettings);
        Optional<DirSurvey> dirs = find(this::surveyDirs);
        int brokerId = dirs.flatMap(survey -> find(() -> survey.brokerId().orElse(-1)))
                .filter(id -> id >= 0)
                .orElse(config.metadata().brokerId());
        Optional<Inheritance> cluster = find(() -> readZooKeeper(dirs, brokerId));
        BrokerConfig inForce = cluster.map(
                        known -> withStoredSettings(known.mirror().image(), brokerId))
                .orElse(config);
        inForce.plugins().all().forEach(choice -> attempt(() -> PluginCheck.run(choice)));
        dirs.ifPresent(survey -> new FolderCheck(report).run(survey.folders(), cluster));
    }

    private void checkSettings() {
        BootCheck.run(config.authorizedByModule(WiredBroker.extensionsOf(config).controlAccess()))
                .forEach(report::warn);
    }

    private DirSurvey surveyDirs() {
        return new DirSurvey(
                config.log().logDirs(),
                (dir, failure) -> report.error("The log dir " + dir
                        + (Files.notExists(dir) ? " does not exist." : " cannot be read: " + failure + ".")));
    }

    private Inheritance readZooKeeper(Optional<DirSurvey> dirs, int brokerId) {
        if (config.metadata().zookeeperConnect().isEmpty()) {
            throw new BootException("zookeeper.connect is not set: Klamm takes over only a cluster on ZooKeeper.");
        }
        return ZnodeReader.visit(config.metadata(), (address, znodes) -> {
            Precheck precheck = new Precheck(config.metadata(), address, znodes);
            precheck.requireNoKRaft();

            dirs.ifPresent(precheck::requireOwnerOf);
            String clusterId = precheck.clusterId()
                    .orElseThrow(() -> new BootException(
                            "ZooKeeper at " + address.connectString() + " holds no cluster; check zookeeper.connect."));
            List<Integer> running = precheck.kafkaBrokers();
            if (!running.isEmpty()) {
                report.warn("Kafka brokers " + running + " are running; all must be stopped before Klamm starts.");
            }
            report.found("Broker " + brokerId + " of cluster " + UserText.quote(clusterId));
            Mirror mirror = new ZnodeCheck(config, report).run(znodes);
            return new Inheritance(mirror, Tombstones.byName(znodes.children(Znodes.TOMBSTONES)), brokerId);
        });
    }

    private BrokerConfig withStoredSettings(ClusterImage image, int brokerId) {
        LiveConfig live = new LiveConfig(config);

        live.apply(
                withEffect(image.defaultBrokerConfig()),
                withEffect(image.brokerConfig(brokerId)),
                problem -> report.error(
                        "A setting under " + Znodes.BROKER_CONFIGS + " would not be used: " + problem + "."));
        return live.current();
    }

    /** The others are no loss of data, and get only a warning. */
    private Map<String, String> withEffect(Map<String, String> stored) {
        Map<String, String> kept = new TreeMap<>();
        new TreeMap<>(stored).forEach((name, value) -> {
            if (BrokerConfig.hasEffect(name)) {
                kept.put(name, value);
            } else {
                report.warn(UserText.quote(name) + " under " + Znodes.BROKER_CONFIGS
                        + " has no effect, unless a plug-in reads it.");
            }
        });
        return kept;
    }

    private void attempt(Runnable part) {
        try {
            part.run();
        } catch (InvalidConfigException refused) {
            refused.warnings().forEach(report::warn);
            refused.errors().forEach(report::error);
        } catch (BootException refused) {
            report.error(String.valueOf(refused.getMessage()));
        }
    }

    private <T> Optional<T> find(Supplier<T> part) {
        List<T> result = new ArrayList<>(1);
        attempt(() -> result.add(part.get()));
        return result.stream().findFirst();
    }
}
