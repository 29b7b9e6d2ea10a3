package io.klamm.benchmarks.servers;

import io.klamm.benchmarks.host.Sandbox;

/**
 * What all entrants of a race share.
 *
 * @param kafka3 gives the ZooKeeper server and the stock producer
 */
public record Venue(Sandbox sandbox, Distribution kafka3, SelfSigned certificate) {}
