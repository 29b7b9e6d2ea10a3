package io.klamm.config.check;

import static io.klamm.config.key.MetadataKeys.CONTROLLER_QUORUM_VOTERS;
import static io.klamm.config.key.ZooKeeperKeys.KLAMM_ZOOKEEPER_PEER_PORT_STEP;
import static io.klamm.config.key.ZooKeeperKeys.KLAMM_ZOOKEEPER_PORT;

import com.google.common.net.InetAddresses;
import io.klamm.config.QuorumConfig;
import io.klamm.config.Voter;
import io.klamm.config.key.ClientListeners;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.ListenerKeys;
import io.klamm.config.key.MetadataKeys;
import io.klamm.config.layer.Settings;
import io.klamm.config.value.Address;
import java.util.List;

/** The rules for {@code controller.quorum.voters}, and for the keys that steer the voters. */
final class VoterChecks {
    private static final int MAX_TIMEOUT_MS = 3_600_000;

    private final Settings settings;
    private final Rules rules;
    private final QuorumConfig quorum;

    private VoterChecks(Settings settings, Rules rules) {
        this.settings = settings;
        this.rules = rules;
        quorum = QuorumConfig.from(settings);
    }

    static void run(Settings settings, Rules rules) {
        rules.check(() -> new VoterChecks(settings, rules).run());
    }

    private void run() {
        QuorumConfig.whyOnLoopback(settings)
                .ifPresent(why -> rules.warn(
                        "No other broker can join through controller.quorum.voters: the embedded ZooKeeper stays on loopback, since "
                                + why,
                        CONTROLLER_QUORUM_VOTERS));
        List<Voter> voters = quorum.voters();
        if (!voters.isEmpty() && settings.isSet(KLAMM_ZOOKEEPER_PORT)) {
            rules.warn("klamm.zookeeper.port is overruled by controller.quorum.voters", KLAMM_ZOOKEEPER_PORT);
        }
        // The only voter falls back to loopback if its address is of no use.
        if (!quorum.isEnsemble() && quorum.own().isPresent()) {
            return;
        }
        for (int i = 0; i < voters.size(); i++) {
            Voter voter = voters.get(i);
            address(voter);
            listeners(voter);
            voters.subList(0, i).forEach(earlier -> pair(earlier, voter));
        }
        if (quorum.isEnsemble()) {
            if (settings.get(MetadataKeys.BROKER_ID) < 0) {
                error("with several voters, node.id or broker.id must be set");
            }
            timeout(MetadataKeys.CONTROLLER_QUORUM_FETCH_TIMEOUT_MS, 100);
            timeout(MetadataKeys.CONTROLLER_QUORUM_ELECTION_TIMEOUT_MS, 50);
            timeout(MetadataKeys.CONTROLLER_QUORUM_ELECTION_BACKOFF_MAX_MS, 10);
        }
    }

    private void address(Voter voter) {
        String unscoped = voter.host().replaceFirst("%\\w+$", "");
        if (!voter.host().matches("[\\w.-]+") && !InetAddresses.isInetAddress(unscoped)) {
            error("the host of voter " + voter.id() + " must be a name or an IP address");
        }
        if (voter.port() < 1 || voter.port() > QuorumConfig.MAX_PORT) {
            error("the port of voter " + voter.id() + " must be from 1 to " + QuorumConfig.MAX_PORT);
        } else if (quorum.isEnsemble() && quorum.electionPort(voter) > QuorumConfig.MAX_PORT) {
            error(takes(voter) + ", and a port must be at most " + QuorumConfig.MAX_PORT + cure());
        }
    }

    private void pair(Voter first, Voter second) {
        if (first.id() == second.id()) {
            error("it has the id " + first.id() + " twice, and each voter needs its own");
        } else if (first.isOn(second.host())
                && quorum.portsOf(first).stream().anyMatch(quorum.portsOf(second)::contains)) {
            error(takes(first) + ", and on the same host " + takes(second) + cure());
        }
    }

    private void listeners(Voter voter) {
        boolean onThisMachine = voter.isOn("localhost")
                || quorum.own().filter(own -> own.isOn(voter.host())).isPresent();
        for (Address listener : ClientListeners.of(ListenerKeys.LISTENERS, settings)) {
            boolean everyInterface = listener.host().isEmpty() || listener.isWildcard();
            if (quorum.portsOf(voter).contains(listener.port())
                    && (everyInterface ? onThisMachine : voter.isOn(listener.host()))) {
                error(takes(voter) + ", and listeners has " + listener + " for clients"
                        + (listener.port() == voter.port()
                                ? ": change a port, or name that listener in controller.listener.names"
                                : cure()));
            }
        }
    }

    private void timeout(ConfigKey<Integer> key, int leastMs) {
        int valueMs = settings.get(key);
        if (valueMs < leastMs || valueMs > MAX_TIMEOUT_MS) {
            rules.error(
                    rules.mention(key) + "; with several voters it must be from " + leastMs + " to " + MAX_TIMEOUT_MS,
                    key);
        }
    }

    private String takes(Voter voter) {
        return "voter " + voter.id() + " takes the ports " + quorum.portsOf(voter);
    }

    private String cure() {
        return ": change a port, or " + KLAMM_ZOOKEEPER_PEER_PORT_STEP.name() + ", which is " + quorum.peerPortStep();
    }

    private void error(String what) {
        rules.error(rules.mention(CONTROLLER_QUORUM_VOTERS) + "; " + what, CONTROLLER_QUORUM_VOTERS);
    }
}
