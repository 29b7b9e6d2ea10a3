package io.klamm.metadata.session;

import com.google.common.collect.ImmutableList;
import io.klamm.metadata.znode.Znodes;
import java.util.List;
import org.apache.zookeeper.ZooDefs.Ids;
import org.apache.zookeeper.data.ACL;

/** Who may use a new znode, by {@code zookeeper.set.acl}. */
enum ZnodeAcls {
    OPEN,
    CREATOR_ONLY;

    /** Kafka's oldest consumers write here themselves. */
    private static final String CONSUMERS = "/consumers";

    private static final ImmutableList<String> SECRET_TREES =
            ImmutableList.of(Znodes.USER_CONFIGS, Znodes.BROKER_CONFIGS, "/delegation_token");
    private static final ImmutableList<ACL> WORLD_READS = ImmutableList.<ACL>builder()
            .addAll(Ids.CREATOR_ALL_ACL)
            .addAll(Ids.READ_ACL_UNSAFE)
            .build();

    List<ACL> of(String path) {
        if (this == OPEN || path.equals(CONSUMERS)) {
            return Ids.OPEN_ACL_UNSAFE;
        }
        return SECRET_TREES.stream().anyMatch(path::startsWith) ? Ids.CREATOR_ALL_ACL : WORLD_READS;
    }
}
