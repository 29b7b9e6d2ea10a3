package io.klamm.integration.simulation;

import static java.util.Objects.requireNonNull;

import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.BrokerStatus;
import io.klamm.metadata.LocalStatus;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BrokerNode;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.StatusNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.jspecify.annotations.Nullable;

/** Keeps a process registered and its status published, with the writes of {@code Registration}. */
final class RegistrationShell implements LocalStatus {
    private final int id;
    private final Ensemble ensemble;
    private final ZooKeeperLink link;
    private final MemoryDisk disk;
    private final Worker worker;
    private BrokerStatus status = BrokerStatus.NONE;
    private @Nullable BrokerStatus published;
    private @Nullable String incarnation;
    private boolean started;
    private boolean retired;

    RegistrationShell(int id, Ensemble ensemble, ZooKeeperLink link, Threads threads, MemoryDisk disk) {
        this.id = id;
        this.ensemble = ensemble;
        this.link = link;
        this.disk = disk;
        worker = new Worker(threads, settled -> link.whenConnected(() -> reconcile(settled)));
    }

    void start(LateImages images) {
        started = true;
        link.onConnect(worker::wake);
        images.onChange(topics -> {
            if (!isLocal(images.current().brokers().get(id))) {
                worker.wake();
            }
        });
        worker.wake();
    }

    boolean isLocal(@Nullable BrokerImage broker) {
        return broker != null && incarnation != null && incarnation.equals(broker.incarnation());
    }

    /** Whether ZooKeeper itself, and not an image, shows this process as registered and admitted. */
    boolean isAdmitted() {
        Znode admission = ensemble.read(Znodes.admission(id));
        return incarnation != null
                && isLive()
                && admission != null
                && SmallNodes.admissionText(incarnation).equals(admission.text());
    }

    @Override
    public void update(UnaryOperator<BrokerStatus> change) {
        BrokerStatus before = status;
        status = change.apply(before);
        if (started && !before.equals(status)) {
            worker.wake();
        }
    }

    @Override
    public void retire() {
        retired = true;
    }

    @Override
    public boolean canPublish() {
        return link.isConnected();
    }

    private boolean isLive() {
        Znode node = incarnation == null ? null : ensemble.read(Znodes.incarnation(id, incarnation));
        return node != null && node.owner() == link.session();
    }

    private void reconcile(Consumer<Boolean> settled) {
        if (isLive() ? status.equals(published) : retired || status.stopping()) {
            settled.accept(true);
            return;
        }
        List<Write> writes = isLive()
                ? List.of(Write.set(
                        Znodes.incarnation(id, requireNonNull(incarnation)),
                        StatusNode.text(status),
                        Write.ANY_VERSION))
                : registration();
        if (writes.isEmpty()) {
            settled.accept(false);
            return;
        }
        BrokerStatus told = status;
        link.commit(writes, happened -> {
            published = happened ? told : null;
            settled.accept(happened);
        });
    }

    /** Nothing while a registration that this disk knows nothing of has yet to expire. */
    private List<Write> registration() {
        List<Write> writes = new ArrayList<>();
        disk.incarnations().stream()
                .map(name -> Znodes.incarnation(id, name))
                .filter(path -> ensemble.read(path) != null)
                .forEach(path -> writes.add(Write.delete(path)));
        if (ensemble.read(Znodes.broker(id)) != null) {
            if (writes.isEmpty()) {
                return writes;
            }
            writes.add(Write.delete(Znodes.broker(id)));
        }
        Znode role = ensemble.read(Znodes.CONTROLLER);
        if (role != null && SmallNodes.controllerText(id, 0).equals(role.text())) {
            writes.add(Write.delete(Znodes.CONTROLLER));
        }
        status = status.withLineage(disk.lineage());
        incarnation = disk.newIncarnation();
        Endpoint endpoint = new Endpoint("PLAINTEXT", SecurityProtocol.PLAINTEXT, "simulated", id);
        writes.add(Write.createEphemeral(Znodes.broker(id), new BrokerNode(List.of(endpoint), null).text(0)));
        writes.add(Write.createEphemeral(Znodes.incarnation(id, incarnation), StatusNode.text(status)));
        return writes;
    }
}
