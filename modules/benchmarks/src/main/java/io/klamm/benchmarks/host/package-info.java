/** Processes, folders, ports and clocks of the Linux machine that the race runs on. */
@NullMarked
package io.klamm.benchmarks.host;

import org.jspecify.annotations.NullMarked;
