package io.klamm.tools.frame;

import java.util.Collection;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.utils.Utils;
import static java.util.stream.Collectors.joining;
/** The client keeps silent about brokers that it learns of and cannot reach, and tries them for ever. */
public final class Leaders {
    private Leaders() {}

    /** Fails, and names their addresses, if these partitions have leaders and none of them takes connections. */
    public static void reachAny(Collection<PartitionInfo> partitions) {
        String addresses = partitions.stream()
                .map(PartitionInfo::leader)
                .filter(leader -> leader != null && !leader.isEmpty())
                .map(leader -> Utils.formatAddress(leader.host(), leader.port()))
                .distinct()
                .collect(joining(","));
        try {
            if (!addresses.isEmpty()) {
                Reach.any(addresses);
            }
        } catch (ToolException unreachable) {
            throw new ToolException("The brokers advertise addresses that are of no use here", unreachable);
        }
    }
}
