package io.klamm.config;

import io.klamm.config.key.ClientListeners;
import io.klamm.config.key.ListenerKeys;
import io.klamm.config.key.MetadataKeys;
import io.klamm.config.key.Values;
import io.klamm.config.key.ZooKeeperKeys;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The brokers that run ZooKeeper for the cluster.
 *
 * @param voters in the order of their ids; empty if {@code controller.quorum.voters} is unset or overruled
 * @param own the voter that this broker is
 */
public record QuorumConfig(
        List<Voter> voters,
        Optional<Voter> own,
        int peerPortStep,
        int fetchTimeoutMs,
        int electionTimeoutMs,
        int electionBackoffMaxMs) {
    public static final int MAX_PORT = 65_535;

    public static QuorumConfig from(Values values) {
        List<Voter> voters = whyOnLoopback(values).isPresent() ? List.of() : named(values);
        return new QuorumConfig(
                voters,
                ownAmong(voters, values),
                values.get(ZooKeeperKeys.KLAMM_ZOOKEEPER_PEER_PORT_STEP),
                values.get(MetadataKeys.CONTROLLER_QUORUM_FETCH_TIMEOUT_MS),
                values.get(MetadataKeys.CONTROLLER_QUORUM_ELECTION_TIMEOUT_MS),
                values.get(MetadataKeys.CONTROLLER_QUORUM_ELECTION_BACKOFF_MAX_MS));
    }

    /** Why this broker, the only voter, does not listen on the voter's address. A lone broker has no need of it. */
    public static Optional<String> whyOnLoopback(Values values) {
        List<Voter> voters = named(values);
        if (voters.size() != 1 || ownAmong(voters, values).isEmpty()) {
            return Optional.empty();
        }
        Voter voter = voters.get(0);
        if (values.isSet(ZooKeeperKeys.KLAMM_ZOOKEEPER_PORT)) {
            return Optional.of("klamm.zookeeper.port is set");
        }
        if (voter.port() < 1 || voter.port() > MAX_PORT) {
            return Optional.of("the voter's port is not from 1 to " + MAX_PORT);
        }
        return ClientListeners.of(ListenerKeys.LISTENERS, values).stream()
                .filter(listener -> listener.port() == voter.port())
                .findFirst()
                .map(listener -> "the listener " + listener + " has the voter's port");
    }

    private static List<Voter> named(Values values) {
        if (values.find(ZooKeeperKeys.ZOOKEEPER_CONNECT).isPresent()) {
            return List.of();
        }
        return values.get(MetadataKeys.CONTROLLER_QUORUM_VOTERS).stream()
                .map(Voter::parse)
                .sorted(Comparator.comparingInt(Voter::id))
                .toList();
    }

    private static Optional<Voter> ownAmong(List<Voter> voters, Values values) {
        int brokerId = values.get(MetadataKeys.BROKER_ID);
        return voters.stream()
                .filter(voter -> voter.id() == brokerId || (brokerId < 0 && voters.size() == 1))
                .findFirst();
    }

    /** Whether the voters replicate ZooKeeper among them. */
    public boolean isEnsemble() {
        return voters.size() > 1;
    }

    /** Where followers reach {@code voter} while it leads the ensemble. */
    public int quorumPort(Voter voter) {
        return voter.port() + peerPortStep;
    }

    public int electionPort(Voter voter) {
        return voter.port() + 2 * peerPortStep;
    }

    /** Every port that {@code voter} listens on. */
    public List<Integer> portsOf(Voter voter) {
        return isEnsemble() ? List.of(voter.port(), quorumPort(voter), electionPort(voter)) : List.of(voter.port());
    }
}
