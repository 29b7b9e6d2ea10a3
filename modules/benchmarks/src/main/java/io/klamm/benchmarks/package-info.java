/** The race: its command line, its suites, and how their rounds are scheduled. */
@NullMarked
package io.klamm.benchmarks;

import org.jspecify.annotations.NullMarked;
