package io.klamm.metadata.embedded;

import com.google.common.io.Closer;
import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.config.MetadataConfig;
import io.klamm.config.QuorumConfig;
import io.klamm.config.Voter;
import io.klamm.core.identity.StoredIdentity;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.ZooKeeperAddress;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;
import org.apache.kafka.common.config.types.Password;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.jspecify.annotations.Nullable;

/**
 * Runs ZooKeeper inside the broker, unless {@code zookeeper.connect} or the voters leave that to others. The life
 * cycle's thread owns it.
 */
public final class EmbeddedZooKeeper implements Service, ZooKeeperAddress {
    private static final long PURGE_PAUSE_MS = TimeUnit.HOURS.toMillis(1);

    private final MetadataConfig config;
    private final Optional<SSLContext> tls;
    private final StoredIdentity stored;
    private final Scheduler scheduler;
    private final FatalErrors fatalErrors;
    private final Closer resources = Closer.create();
    private final CompletableFuture<Void> heldUp = new CompletableFuture<>();
    private volatile @Nullable EmbeddedServer server;

    @Inject
    EmbeddedZooKeeper(LiveConfig config, StoredIdentity stored, Scheduler scheduler, FatalErrors fatalErrors) {
        this.stored = stored;
        this.config = config.current().metadata();
        tls = tlsFor(config.current());
        this.scheduler = scheduler;
        this.fatalErrors = fatalErrors;
        if (this.config.zookeeperConnect().isEmpty() && tls.isEmpty()) {
            config.guard((current, proposed, named) -> objectionWhileOpen(proposed));
        }
    }

    /** The ports can be guarded only at a boot, and before the dynamic settings are read. */
    private static Optional<String> objectionWhileOpen(BrokerConfig proposed) {
        return proposed.isSecured()
                ? Optional.of("listeners cannot have one that is not PLAINTEXT while the embedded ZooKeeper is open to"
                        + " everyone: set klamm.zookeeper.secret and restart first.")
                : Optional.empty();
    }

    private static Optional<SSLContext> tlsFor(BrokerConfig config) {
        Optional<Password> secret = config.metadata().zookeeperSecurity().secret();
        return config.metadata().zookeeperConnect().isEmpty() && (config.isSecured() || secret.isPresent())
                ? Optional.of(Membership.context(secret))
                : Optional.empty();
    }

    @Override
    public Stage stage() {
        return Stage.ZOOKEEPER;
    }

    @Override
    public void start() throws InterruptedException {
        if (!embedded()) {
            JvmWide.loadTlsSupport();
            return;
        }
        requireDataForUsedDirs();
        JvmWide.prepare();
        DataFolder folder = resources.register(new DataFolder(config.embeddedZookeeperDataDir()));
        try {
            server = serve(folder.open(config.quorum()));
        } catch (IOException e) {
            throw new BootException(
                    "The embedded ZooKeeper cannot use its data in " + config.embeddedZookeeperDataDir() + ": " + e
                            + ".",
                    e);
        }
        folder.purge();
        Scheduler.Cancellable purges = scheduler.choreEvery(PURGE_PAUSE_MS, folder::purge);
        resources.register(purges::cancel);
    }

    /** The session would refuse these dirs too, but only once the folder is made, and Kafka starts on no log dir with that. */
    private void requireDataForUsedDirs() {
        Path data = config.embeddedZookeeperDataDir();
        boolean canCopyFromOtherVoters = config.quorum().isEnsemble() && stored.hasRegistered();
        if (Files.notExists(data)
                && !canCopyFromOtherVoters
                && (stored.clusterId().isPresent()
                        || (stored.brokerId().isPresent() && !stored.topics().isEmpty()))) {
            throw new BootException("The log dirs belong to a cluster, but the embedded ZooKeeper in " + data
                    + " holds no cluster: set zookeeper.connect or klamm.zookeeper.data.dir to that cluster's"
                    + " ZooKeeper, or use empty log dirs.");
        }
    }

    private EmbeddedServer serve(FileTxnSnapLog files) throws IOException, InterruptedException {
        QuorumConfig quorum = config.quorum();
        if (quorum.isEnsemble()) {
            EnsembleMember member =
                    resources.register(EnsembleMember.bind(quorum, quorum.own().orElseThrow(), tls));
            member.serve(files, fatalErrors, () -> heldUp.complete(null));
            return member;
        }
        SingleNode node = resources.register(SingleNode.bind(config, tls));
        node.serve(files, fatalErrors);
        return node;
    }

    @Override
    public void stop() throws IOException {
        resources.close();
    }

    @Override
    public String connectString() {
        if (!embedded()) {
            return config.zookeeperConnect()
                    .orElseGet(() -> config.quorum().voters().stream()
                            .map(Voter::address)
                            .collect(Collectors.joining(",")));
        }
        EmbeddedServer running = server;
        if (running == null) {
            throw new IllegalStateException("The embedded ZooKeeper has not started");
        }
        return running.address();
    }

    @Override
    public boolean embedded() {
        return config.runsZooKeeper();
    }

    @Override
    public Optional<SSLContext> tls() {
        return tls;
    }

    @Override
    public boolean lacksQuorum() {
        EmbeddedServer running = server;
        return running != null && running.lacksQuorum();
    }

    @Override
    public boolean lacksVoters() {
        EmbeddedServer running = server;
        return running != null && running.lacksVoters();
    }

    @Override
    public CompletionStage<Void> heldUpByVoters() {
        return heldUp.minimalCompletionStage();
    }
}
