package io.klamm.metadata.session;

import io.klamm.config.MetadataConfig;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.metadata.ZooKeeperAddress;
import io.klamm.metadata.znode.Znode;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;

/**
 * Reads znodes, and can change none. A chroot that is missing holds nothing. Every method blocks, and throws
 * {@link StoreException} if ZooKeeper stays out of reach.
 */
public final class ZnodeReader {
    private final Link link;
    private final int window;

    ZnodeReader(Link link, int window) {
        this.link = link;
        this.window = window;
    }

    /**
     * Lends {@code work} a session with the ZooKeeper of {@code zookeeper.connect}, which must be set.
     *
     * @throws BootException where a broker could not use that ZooKeeper
     */
    public static <T> T visit(MetadataConfig config, BiFunction<ZooKeeperAddress, ZnodeReader, T> work) {
        ZooKeeperAddress address = new ExternalAddress(config.zookeeperConnect().orElseThrow());
        ZKClientConfig settings = ClientSettings.of(config, address);
        // The next read fails for the same cause.
        FatalErrors leftToTheReads = (message, cause) -> {};
        try (Link link = new Link(address.connectString(), settings, config, address, leftToTheReads)) {
            link.open();
            link.requireRecentServer();
            return work.apply(address, new ZnodeReader(link, config.zookeeperMaxInFlightRequests()));
        } catch (StoreException | IOException e) {
            throw new BootException(e.getMessage() + ClientSettings.hint(config, address, settings), e);
        }
    }

    public @Nullable Znode read(String path) {
        return link.call(client -> new BulkReads(client, window).nodes(List.of(path)))
                .get(path);
    }

    /** By their full paths. */
    public Map<String, Znode> children(String parent) {
        return link.call(client -> {
            BulkReads reads = new BulkReads(client, window);
            return reads.nodes(reads.childPaths(List.of(parent)));
        });
    }

    /** {@code roots} and all below them. */
    public Map<String, Znode> trees(Collection<String> roots) {
        return link.call(client -> new BulkReads(client, window).trees(roots));
    }

    /** What the server has granted, which need not be what was asked for. */
    public int sessionTimeoutMs() {
        return link.call(ZooKeeper::getSessionTimeout);
    }
}
