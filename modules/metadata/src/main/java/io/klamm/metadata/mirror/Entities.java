package io.klamm.metadata.mirror;

import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.AclNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/** The znodes of users, clients, addresses, ACLs and tokens, which their subsystems read themselves. It is immutable. */
public final class Entities {
    static final List<String> ROOTS = Stream.concat(
                    AclNode.ROOTS.stream(),
                    Stream.of(Znodes.USER_CONFIGS, Znodes.CLIENT_CONFIGS, Znodes.ADDRESS_CONFIGS, Znodes.TOKENS))
            .toList();
    static final Entities NONE = new Entities(TreePMap.empty());

    private final TreePMap<String, Znode> nodes;

    private Entities(TreePMap<String, Znode> nodes) {
        this.nodes = nodes;
    }

    Entities with(String path, @Nullable Znode node) {
        return new Entities(node == null ? nodes.minus(path) : nodes.plus(path, node));
    }

    public @Nullable Znode get(String path) {
        return nodes.get(path);
    }

    /** By path, in order. */
    public SortedMap<String, Znode> below(String root) {
        // '0' is the character after '/'.
        return nodes.subMap(root + "/", true, root + "0", false);
    }

    /**
     * Writes {@code text} to {@code path}, on condition that the znode is as it was seen. One that is missing is made,
     * with the parents that it lacks.
     *
     * @param made the paths that earlier steps of this plan make, to which these are added
     */
    public List<Write> put(String path, String text, Set<String> made) {
        Znode node = get(path);
        if (node != null || !made.add(path)) {
            return List.of(Write.set(path, text, node == null ? 0 : node.version()));
        }
        List<Write> writes = new ArrayList<>(List.of(Write.create(path, text)));
        for (String parent = parentOf(path);
                !parent.isEmpty() && get(parent) == null && !Znodes.SKELETON.contains(parent) && made.add(parent);
                parent = parentOf(parent)) {
            writes.add(0, Write.create(parent, null));
        }
        return writes;
    }

    private static String parentOf(String path) {
        return path.substring(0, path.lastIndexOf('/'));
    }
}
