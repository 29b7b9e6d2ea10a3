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
        try {
            Link opened = newLink(connectString);
            link = opened;
            opened.open();
            // This read came with ZooKeeper 3.6, so an older server refuses it before anything is written there.
            opened.call(client -> client.getEphemerals("/"));
            int slash = connectString.indexOf('/');
            if (opened.call(client -> client.exists("/", false)) == null) {
                try (Link root = newLink(connectString.substring(0, slash))) {
                    root.open();
                    Skeleton.createChroot(root, connectString.substring(slash));
                }
            }
            Skeleton.create(opened);
        } catch (StoreException e) {
            throw new BootException(e.getMessage() + hint(), e);
        }
    }

    private String hint() {
        if (config.zookeeperConnect().isPresent()) {
            return "; check zookeeper.connect.";
        }
        return address.embedded()
                ? "."
                : "; this broker is no voter, so start those in controller.quorum.voters first.";
    }

    private Link newLink(String connectString) {
        return new Link(connectString, config, address, fatalErrors);
    }

    @Override
    public void stop() {
        Link open = link;
        if (open != null) {
            open.close();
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
