package io.klamm.metadata.session;

import io.klamm.config.LiveConfig;
import io.klamm.config.MetadataConfig;
import io.klamm.core.identity.StoredIdentity;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.metadata.ClusterLayout;
import io.klamm.metadata.ZooKeeperAddress;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.io.IOException;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;

/** The broker's one link to ZooKeeper, over a chroot and a skeleton of znodes that exist. */
public final class Session implements Service, ClusterLayout {
    private final MetadataConfig config;
    private final ZooKeeperAddress address;
    private final StoredIdentity stored;
    private final FatalErrors fatalErrors;
    private volatile @Nullable Link link;
    private volatile boolean masksKeyHashes;

    @Inject
    Session(LiveConfig config, ZooKeeperAddress address, StoredIdentity stored, FatalErrors fatalErrors) {
        this.stored = stored;
        this.config = config.current().metadata();
        this.address = address;
        this.fatalErrors = fatalErrors;
    }

    @Override
    public Stage stage() {
        return Stage.ZOOKEEPER;
    }

    @Override
    public void start() throws IOException, InterruptedException {
        String connectString = address.connectString();
        ZKClientConfig settings = ClientSettings.of(config, address);
        try {
            Link opened = newLink(connectString, settings);
            link = opened;
            opened.open();
            opened.requireRecentServer();
            Precheck precheck = precheck();
            precheck.requireNoKRaft();
            precheck.requireOwnerOf(stored);
            precheck.requireNoKafka();
            int slash = connectString.indexOf('/');
            if (opened.call(client -> client.exists("/", false)) == null) {
                Link root = newLink(connectString.substring(0, slash), settings);
                try {
                    root.open();
                    Skeleton.createChroot(root, connectString.substring(slash), root.acls());
                } finally {
                    root.dismiss();
                }
            }
            Skeleton.create(opened, opened.acls());
            Znode layout = precheck.znodes().read(Znodes.KLAMM);
            masksKeyHashes = layout != null && layout.text() == null;
        } catch (StoreException e) {
            throw new BootException(e.getMessage() + ClientSettings.hint(config, address, settings), e);
        }
    }

    private Link newLink(String connectString, ZKClientConfig settings) {
        return new Link(connectString, settings, config, address, fatalErrors);
    }

    @Override
    public void stop() {
        Link open = link;
        if (open != null) {
            open.close();
        }
    }

    @Override
    public void kill() {
        Link open = link;
        if (open != null) {
            open.abandon();
        }
    }

    public Link link() {
        Link open = link;
        if (open == null) {
            throw new IllegalStateException("ZooKeeper is used before its stage");
        }
        return open;
    }

    @Override
    public boolean masksKeyHashes() {
        return masksKeyHashes;
    }

    public Precheck precheck() {
        return new Precheck(config, address, new ZnodeReader(link(), config.zookeeperMaxInFlightRequests()));
    }
}
