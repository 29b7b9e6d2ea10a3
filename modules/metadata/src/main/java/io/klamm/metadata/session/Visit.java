package io.klamm.metadata.session;

import io.klamm.config.MetadataConfig;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/**
 * A tool's short session with ZooKeeper, with the TLS and the login that a broker would use. It needs no broker, now or
 * ever before. Every method blocks, and throws {@link StoreException} if ZooKeeper stays out of reach or refuses.
 */
public final class Visit implements AutoCloseable {
    private static final int MAX_CONFLICTS = 10;

    private final MetadataConfig config;
    private final String connectString;
    private final ZKClientConfig settings;
    private final Link link;

    /** Those of new znodes; null until the first write. */
    private @Nullable ZnodeAcls acls;

    /** Connects to the {@code zookeeper.connect} of {@code config}. */
    public Visit(MetadataConfig config) throws IOException {
        this.config = config;
        connectString = config.zookeeperConnect().orElseThrow();
        settings = ClientSettings.of(config, new ExternalAddress(connectString));
        link = open(connectString);
    }

    private Link open(String address) throws IOException {
        // A failed login also fails the next call, which is all the report that a tool needs.
        Link opened = new Link(address, settings, config, new ExternalAddress(address), (message, cause) -> {});
        opened.open();
        return opened;
    }

    public @Nullable Znode read(String path) {
        return reader().read(path);
    }

    /** None if {@code parent} is missing. */
    public List<String> childNames(String parent) {
        return link.call(client -> reads(client).childPaths(List.of(parent))).stream()
                .map(path -> path.substring(parent.length() + 1))
                .toList();
    }

    /** The roots and all below them, by path. */
    public Map<String, Znode> trees(Collection<String> roots) {
        return reader().trees(roots);
    }

    private ZnodeReader reader() {
        return new ZnodeReader(link, config.zookeeperMaxInFlightRequests());
    }

    private BulkReads reads(ZooKeeper client) {
        return new BulkReads(client, config.zookeeperMaxInFlightRequests());
    }

    /** Commits what {@code plan} asks for as one transaction, and plans again if another writer came between. */
    public void change(Supplier<List<Write>> plan) throws IOException {
        for (int conflicts = 0; conflicts <= MAX_CONFLICTS; conflicts++) {
            List<Write> writes = plan.get();
            if (Write.sizeBytes(writes) > Store.MAX_TRANSACTION_BYTES) {
                throw new StoreException(
                        "The change would take more than " + Store.MAX_TRANSACTION_BYTES + " bytes in ZooKeeper");
            }
            if (writes.isEmpty() || commit(writes, prepare())) {
                return;
            }
        }
        throw new StoreException("Other writers kept changing the same znodes at " + connectString);
    }

    private boolean commit(List<Write> writes, ZnodeAcls forNew) {
        return link.call(client -> {
            try {
                client.multi(writes.stream().map(write -> write.toOp(forNew)).toList());
                return true;
            } catch (KeeperException.BadVersionException
                    | KeeperException.NodeExistsException
                    | KeeperException.NoNodeException
                    | KeeperException.NotEmptyException conflict) {
                return false;
            }
        });
    }

    /** Makes what a first broker would. New znodes are as guarded as the cluster's others, so that its brokers can use them. */
    private ZnodeAcls prepare() throws IOException {
        if (acls == null) {
            ZnodeAcls chosen = link.call(client -> isGuarded(client) ? ZnodeAcls.CREATOR_ONLY : ZnodeAcls.OPEN);
            if (read("/") == null) {
                int slash = connectString.indexOf('/');
                Link root = open(connectString.substring(0, slash));
                try {
                    Skeleton.createChroot(root, connectString.substring(slash), chosen);
                } finally {
                    root.leave();
                }
            }
            Skeleton.create(link, chosen);
            acls = chosen;
        }
        return acls;
    }

    private boolean isGuarded(ZooKeeper client) throws KeeperException, InterruptedException {
        try {
            return !client.getACL(Znodes.CONFIGS, new Stat()).containsAll(ZooDefs.Ids.OPEN_ACL_UNSAFE);
        } catch (KeeperException.NoNodeException noClusterYet) {
            return settings.isSaslClientEnabled() || config.zookeeperSecurity().setAcl();
        }
    }

    @Override
    public void close() {
        link.leave();
    }
}
