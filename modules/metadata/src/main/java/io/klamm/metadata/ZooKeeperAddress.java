package io.klamm.metadata;

import java.util.Optional;
import java.util.concurrent.CompletionStage;
import javax.net.ssl.SSLContext;

/** Where this broker's ZooKeeper is, from {@code Stage.ZOOKEEPER} on. */
public interface ZooKeeperAddress {
    /**
     * What this broker dials, in the form of {@code zookeeper.connect}, with the real port where a free one was asked
     * for. A voter dials only its own server.
     */
    String connectString();

    /** Whether it runs inside this broker, alone or as one of an ensemble. */
    boolean embedded();

    /** What opens the ports of an embedded ZooKeeper, this broker's or the voters', if it admits only brokers. */
    Optional<SSLContext> tls();

    /** Whether this broker is a voter that is outside a quorum now, so that its server turns clients away. */
    boolean lacksQuorum();

    /** Whether this broker is a voter that reaches too few others for a quorum, so that no election can succeed. */
    boolean lacksVoters();

    /** Completes if the boot is held up until other voters start. It may be asked for before the boot. */
    CompletionStage<Void> heldUpByVoters();
}
