package io.klamm.metadata.embedded;

import com.google.common.io.Closer;
import io.klamm.config.MetadataConfig;
import io.klamm.core.lifecycle.FatalErrors;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;

/** An open ZooKeeper of one node that belongs to no broker, so that a test can end any of them. */
public final class LoneZooKeeper implements Closeable {
    private final Closer resources;
    private final String address;

    private LoneZooKeeper(Closer resources, String address) {
        this.resources = resources;
        this.address = address;
    }

    /** Serves where, and from the folder that, {@code config} gives an embedded one. */
    public static LoneZooKeeper start(MetadataConfig config, FatalErrors fatalErrors)
            throws IOException, InterruptedException {
        JvmWide.prepare();
        Closer resources = Closer.create();
        try {
            FileTxnSnapLog files = resources
                    .register(new DataFolder(config.embeddedZookeeperDataDir()))
                    .open(config.quorum());
            SingleNode node = resources.register(SingleNode.bind(config, Optional.empty()));
            node.serve(files, fatalErrors);
            return new LoneZooKeeper(resources, node.address());
        } catch (IOException | InterruptedException | RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    public String connectString() {
        return address;
    }

    @Override
    public void close() throws IOException {
        resources.close();
    }
}
