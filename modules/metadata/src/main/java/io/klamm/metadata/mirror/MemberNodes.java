package io.klamm.metadata.mirror;

import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.BrokerNode;
import io.klamm.metadata.znode.Ids;
import io.klamm.metadata.znode.SmallNodes;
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

    private final Map<Integer, Registered> registrations = new HashMap<>();
    private final Map<String, Long> incarnationZxids = new HashMap<>();
    private final Map<Integer, String> admissions = new HashMap<>();
    private int controllerId = ClusterImage.NO_CONTROLLER;
    private @Nullable Znode controller;
    private @Nullable Znode controllerEpoch;

    /** Takes the new state of the znode {@code name} under {@code root}; null means that it is gone. */
    void put(String root, String name, @Nullable Znode node) throws BadZnodeException {
        switch (root) {
            case Znodes.CONTROLLER -> putController(name, node);
            case Znodes.CONTROLLER_EPOCH -> controllerEpoch = name.isEmpty() ? node : controllerEpoch;
            case Znodes.INCARNATIONS ->
                incarnationZxids.compute(name, (key, old) -> node == null ? null : node.createdZxid());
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
        Map<Long, String> incarnationsByZxid = new HashMap<>();
        incarnationZxids.forEach((name, zxid) -> incarnationsByZxid.put(zxid, name.substring(name.indexOf('-') + 1)));
        Map<Integer, BrokerImage> brokers = new HashMap<>();
        registrations.forEach((id, registered) -> brokers.put(
                id,
                new BrokerImage(
                        id,
                        registered.createdZxid(),
                        incarnationsByZxid.get(registered.createdZxid()),
                        registered.node().endpoints(),
                        registered.node().rack())));
        return new Members(Map.copyOf(brokers), shownAdmissions, controllerId, controller, controllerEpoch);
    }
}
