package io.klamm.metadata.mirror;

import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.BrokerStatus;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.BrokerNode;
import io.klamm.metadata.znode.Ids;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.StatusNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the znodes that make up {@link Members}. The image thread owns it. */
final class MemberNodes {
    static final List<String> ROOTS =
            List.of(Znodes.BROKERS, Znodes.INCARNATIONS, Znodes.ADMISSIONS, Znodes.CONTROLLER, Znodes.CONTROLLER_EPOCH);

    private record Registered(BrokerNode node, long createdZxid) {}

    private record Incarnation(String name, long createdZxid, BrokerStatus status, int version) {}

    private final Map<Integer, Registered> registrations = new HashMap<>();
    private final Map<String, Incarnation> incarnations = new HashMap<>();
    private final Map<Integer, String> admissions = new HashMap<>();
    private int controllerId = ClusterImage.NO_CONTROLLER;
    private @Nullable Znode controller;
    private @Nullable Znode controllerEpoch;

    /** Takes the new state of the znode {@code name} under {@code root}; null means that it is gone. */
    void put(String root, String name, @Nullable Znode node) throws BadZnodeException {
        switch (root) {
            case Znodes.CONTROLLER -> putController(name, node);
            case Znodes.CONTROLLER_EPOCH -> controllerEpoch = name.isEmpty() ? node : controllerEpoch;
            case Znodes.INCARNATIONS -> putIncarnation(name, node);
            default -> {
                Integer id = Ids.number(name);
                if (id != null && root.equals(Znodes.BROKERS)) {
                    putRegistration(id, node);
                } else if (id != null) {
                    putAdmission(id, node);
                }
            }
        }
    }

    private void putController(String name, @Nullable Znode node) throws BadZnodeException {
        if (!name.isEmpty()) {
            return;
        }
        if (node == null || controller == null || controller.createdZxid() != node.createdZxid()) {
            controllerId = ClusterImage.NO_CONTROLLER;
        }
        controller = node;
        if (node != null) {
            controllerId = SmallNodes.controllerId(node.text());
        }
    }

    private void putIncarnation(String name, @Nullable Znode node) throws BadZnodeException {
        if (node == null) {
            incarnations.remove(name);
            return;
        }
        Incarnation before = incarnations.get(name);
        BrokerStatus status = before == null ? BrokerStatus.NONE : before.status();
        try {
            status = name.isEmpty() ? status : StatusNode.parse(node.text());
        } finally {
            incarnations.put(
                    name,
                    new Incarnation(name.substring(name.indexOf('-') + 1), node.createdZxid(), status, node.version()));
        }
    }

    private void putRegistration(int id, @Nullable Znode node) throws BadZnodeException {
        Registered before = registrations.get(id);
        if (node == null || (before != null && before.createdZxid() != node.createdZxid())) {
            registrations.remove(id);
        }
        if (node != null) {
            registrations.put(id, new Registered(BrokerNode.parse(node.text()), node.createdZxid()));
        }
    }

    private void putAdmission(int id, @Nullable Znode node) throws BadZnodeException {
        if (node == null) {
            admissions.remove(id);
        } else {
            // Even if it cannot be read, the controller must know that the node exists, to write over it.
            admissions.putIfAbsent(id, "");
            admissions.put(id, SmallNodes.admittedIncarnation(node.text()));
        }
    }

    Map<Integer, String> admissions() {
        return Map.copyOf(admissions);
    }

    Members toMembers(Map<Integer, String> shownAdmissions) {
        // A registration and its incarnation are made in one transaction, which is what pairs them.
        Map<Long, Incarnation> byZxid = new HashMap<>();
        incarnations.values().forEach(incarnation -> byZxid.put(incarnation.createdZxid(), incarnation));
        Map<Integer, BrokerImage> brokers = new HashMap<>();
        registrations.forEach((id, registered) -> {
            Incarnation its = byZxid.get(registered.createdZxid());
            brokers.put(
                    id,
                    new BrokerImage(
                            id,
                            registered.createdZxid(),
                            its == null ? null : its.name(),
                            registered.node().endpoints(),
                            registered.node().rack(),
                            its == null ? BrokerStatus.NONE : its.status(),
                            its == null ? 0 : its.version()));
        });
        return new Members(Map.copyOf(brokers), shownAdmissions, controllerId, controller, controllerEpoch);
    }
}
