package io.klamm.metadata.session;

import com.google.common.base.Splitter;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;

/** Makes the znodes that everything else takes for granted. Several brokers may do so at once. */
final class Skeleton {
    private Skeleton() {}

    static void createChroot(Link root, String chroot, ZnodeAcls acls) {
        List<Write> nodes = new ArrayList<>();
        StringBuilder path = new StringBuilder();
        for (String name : Splitter.on('/').omitEmptyStrings().split(chroot)) {
            nodes.add(Write.create(path.append('/').append(name).toString(), null));
        }
        createMissing(root, nodes, acls);
    }

    static void create(Link link, ZnodeAcls acls) {
        List<Write> nodes = new ArrayList<>();
        Znodes.SKELETON.forEach(
                path -> nodes.add(Write.create(path, path.equals(Znodes.KLAMM) ? SmallNodes.layoutText() : null)));
        nodes.add(Write.create(Znodes.CONTROLLER_EPOCH, "0"));
        createMissing(link, nodes, acls);
    }

    private static void createMissing(Link link, List<Write> nodes, ZnodeAcls acls) {
        boolean complete = false;
        while (!complete) {
            complete = link.call(client -> {
                List<Op> missing = new ArrayList<>();
                for (Write node : nodes) {
                    if (client.exists(node.path(), false) == null) {
                        missing.add(node.toOp(acls));
                    }
                }
                try {
                    if (!missing.isEmpty()) {
                        client.multi(missing);
                    }
                    return true;
                } catch (KeeperException.NodeExistsException anotherWasFirst) {
                    return false;
                }
            });
        }
    }
}
