package io.klamm.metadata.session;

import io.klamm.config.LiveConfig;
import io.klamm.config.MetadataConfig;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.metadata.ZooKeeperAddress;
import jakarta.inject.Inject;
import java.io.IOException;
import org.apache.zookeeper.client.ZKClientConfig;
import org.jspecify.annotations.Nullable;

/** The broker's one link to ZooKeeper, over a chroot and a skeleton of znodes that exist. */
public final class Session implements Service {
    private final MetadataConfig config;
    private final ZooKeeperAddress address;
    private final FatalErrors fatalErrors;
    private volatile @Nullable Link link;

    @Inject
    Session(LiveConfig config, ZooKeeperAddress address, FatalErrors fatalErrors) {
        this.config = config.current().metadata();
        this.address = address;
        this.fatalErrors = fatalErrors;
    }

    @Override
    public Stage stage() {
        return Stage.ZOOKEEPER;
    }

    @Override
    public void start() throws IOException {
        String connectString = address.connectString();
        ZKClientConfig settings = ClientSettings.of(config, address);
        try {
            Link opened = newLink(connectString, settings);
            link = opened;
            opened.open();
            // This read came with ZooKeeper 3.6, so an older server refuses it before anything is written there.
            opened.call(client -> client.getEphemerals("/"));
            int slash = connectString.indexOf('/');
            if (opened.call(client -> client.exists("/", false)) == null) {
                try (Link root = newLink(connectString.substring(0, slash), settings)) {
                    root.open();
                    Skeleton.createChroot(root, connectString.substring(slash), root.acls());
                }
            }
            Skeleton.create(opened, opened.acls());
        } catch (StoreException e) {
            throw new BootException(e.getMessage() + hint(settings), e);
        }
    }

    private String hint(ZKClientConfig settings) {
        boolean tls = ClientSettings.usesTls(settings);
        if (config.zookeeperConnect().isPresent()) {
            return "; check zookeeper.connect"
                    + (tls ? ", the zookeeper.ssl keys" : "")
                    + (settings.isSaslClientEnabled()
                            ? ", the JAAS file's " + ClientSettings.loginSection(settings) + " section"
                            : "")
                    + ".";
        }
        if (address.embedded()) {
            return ".";
        }
        return "; this broker is no voter, so start those in controller.quorum.voters first."
                + (tls ? " They must have the same klamm.zookeeper.secret." : "");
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
}
