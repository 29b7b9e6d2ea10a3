package io.klamm.integration.simulation;

import io.klamm.config.LiveConfig;
import io.klamm.core.api.Peers;
import io.klamm.core.api.TxnChecks;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.plugin.Plugins;
import io.klamm.core.quota.Pace;
import io.klamm.replica.fetch.FetchHandler;
import io.klamm.replica.fetch.ReadReplicas;
import io.klamm.replica.follow.Fetchers;
import io.klamm.replica.offsets.ListOffsetsHandler;
import io.klamm.replica.offsets.UnreadTimes;
import io.klamm.replica.partition.Host;
import io.klamm.replica.partition.LeadershipWatchers;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.Replicas;
import io.klamm.replica.partition.Roles;
import io.klamm.replica.produce.ProduceHandler;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.protocol.Errors;

/** One broker process: the production replicas, fetchers and handlers, wired to simulated I/O. */
final class Life implements LocalBroker, Peers.Loop {
    final Threads threads;
    final ZooKeeperLink link;
    final RegistrationShell registration;
    final LateImages images;
    final ControllerShell controller;
    final Partitions partitions;
    final FetchHandler fetches;
    final ProduceHandler produces;
    final ListOffsetsHandler offsets;
    private final Cluster cluster;
    private final Machine machine;

    /** Boots, in the order of the life cycle's stages. */
    Life(Cluster cluster, Machine machine) {
        this.cluster = cluster;
        this.machine = machine;
        Timeline time = cluster.time;
        LiveConfig config = new LiveConfig(cluster.config);
        threads = new Threads(time);
        link = new ZooKeeperLink(time, cluster.ensemble, threads);
        registration = new RegistrationShell(machine.id, cluster.ensemble, link, threads, machine.disk);
        images = new LateImages(time, cluster.ensemble, link, threads, registration::isLocal);
        cluster.ensemble.watch(images);
        partitions = new Partitions(images);
        Host host = new Host(config, time, threads, new ReportShell(threads, link, images));
        Roles roles = new Roles(
                new LeadershipWatchers(),
                new Fetchers(config, name -> this, host, threads, traffic -> Pace.UNLIMITED, time));
        fetches = new FetchHandler(
                partitions,
                new ReadReplicas(config, this, host, new Plugins(config, this), time),
                threads,
                traffic -> Pace.UNLIMITED,
                config,
                time);
        produces = new ProduceHandler(partitions, threads, new NoTransactions());
        offsets = new ListOffsetsHandler(partitions, threads, new UnreadTimes());
        new Replicas(images, config, this, machine.disk, partitions, host, roles, registration).start();
        registration.start(images);
        controller = new ControllerShell(machine.id, cluster.config, time, threads, link, images);
    }

    /** A handler that throws fails the run. */
    <R> void whenAnswered(CompletionStage<R> result, Consumer<R> action) {
        result.thenAccept(action).exceptionally(failure -> {
            cluster.time.fail("A request failed with " + failure, failure);
            return null;
        });
    }

    @Override
    public int id() {
        return machine.id;
    }

    @Override
    public String clusterId() {
        return "simulated";
    }

    @Override
    public void execute(Runnable task) {
        after(0, task);
    }

    @Override
    public void after(long delayMs, Runnable task) {
        threads.after(delayMs, task);
    }

    @Override
    public Peers.Link dial(int brokerId, Endpoint endpoint, Peers.Options options) {
        return new Wire(cluster.time, machine, threads, cluster.machine(brokerId));
    }

    /** Ends the process. Its session lasts until it is closed or expires. */
    @Override
    public void close() {
        threads.kill();
        link.disconnect();
        cluster.ensemble.unwatch(images);
    }

    private static final class NoTransactions implements TxnChecks {
        @Override
        public CompletionStage<Map<TopicPartition, Errors>> check(
                String id, long producerId, short epoch, Set<TopicPartition> named, boolean joins) {
            throw new UnsupportedOperationException("No simulated producer has transactions");
        }

        @Override
        public boolean belongsToAnother(String id, long producerId) {
            throw new UnsupportedOperationException("No simulated producer has transactions");
        }
    }
}
