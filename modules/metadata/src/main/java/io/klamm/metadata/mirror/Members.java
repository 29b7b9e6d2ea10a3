package io.klamm.metadata.mirror;

import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who is in the cluster, and who controls it.
 *
 * @param admissions by broker id, the incarnation that the controller last admitted
 */
public record Members(
        Map<Integer, BrokerImage> brokers,
        Map<Integer, String> admissions,
        int controllerId,
        @Nullable Znode controller,
        @Nullable Znode controllerEpoch) {
    static final Members NONE = new Members(Map.of(), Map.of(), ClusterImage.NO_CONTROLLER, null, null);

    /** 0 before the first election. */
    public int controllerEpochNumber() {
        return controllerEpoch == null ? 0 : SmallNodes.controllerEpoch(controllerEpoch);
    }

    public boolean isAdmitted(BrokerImage broker) {
        return broker.incarnation() != null && broker.incarnation().equals(admissions.get(broker.id()));
    }

    /** Fails a transaction if {@code broker} has gone or registered anew since it was seen. */
    public static Write guard(BrokerImage broker) {
        String incarnation = broker.incarnation();
        return Write.checkExists(
                incarnation == null ? Znodes.broker(broker.id()) : Znodes.incarnation(broker.id(), incarnation));
    }

    /** As {@link #guard}, and also if it has changed its status. */
    public static Write statusGuard(BrokerImage broker) {
        return Write.check(
                guard(broker).path(), broker.incarnation() == null ? Write.ANY_VERSION : broker.statusVersion());
    }

    /** Whether the broker still has every record that it had when it was last admitted. */
    public boolean isIntact(BrokerImage broker) {
        return broker.status().lineage().contains(admissions.getOrDefault(broker.id(), ""));
    }
}
