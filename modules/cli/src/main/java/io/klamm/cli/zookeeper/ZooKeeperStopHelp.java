package io.klamm.cli.zookeeper;

import picocli.CommandLine.Command;

/** The help of {@code zookeeper-server-stop}. Without arguments, {@code bin/klamm} does the work and starts no Java. */
@Command(
        name = "zookeeper-server-stop",
        description = "Stops the ZooKeeper servers that run from this distribution, and waits for their end.",
        footerHeading = "%nExamples:%n",
        footer = {"  klamm zookeeper-server-stop", "  SIGNAL=KILL zookeeper-server-stop.sh"})
public final class ZooKeeperStopHelp {
    ZooKeeperStopHelp() {}
}
