/** Starts clusters of any distribution on loopback, all with the same settings. */
@NullMarked
package io.klamm.benchmarks.servers;

import org.jspecify.annotations.NullMarked;
