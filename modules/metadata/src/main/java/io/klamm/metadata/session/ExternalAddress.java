package io.klamm.metadata.session;

import io.klamm.metadata.ZooKeeperAddress;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import javax.net.ssl.SSLContext;

/** The ZooKeeper of {@code zookeeper.connect}, for a program that is no broker. */
record ExternalAddress(String connectString) implements ZooKeeperAddress {
    @Override
    public boolean embedded() {
        return false;
    }

    @Override
    public Optional<SSLContext> tls() {
        return Optional.empty();
    }

    @Override
    public boolean lacksQuorum() {
        return false;
    }

    @Override
    public boolean lacksVoters() {
        return false;
    }

    @Override
    public CompletionStage<Void> heldUpByVoters() {
        return new CompletableFuture<>();
    }
}
