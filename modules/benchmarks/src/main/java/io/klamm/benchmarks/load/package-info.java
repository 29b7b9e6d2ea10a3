/** A cheap load generator that speaks the raw protocol, and checks every answer. */
@NullMarked
package io.klamm.benchmarks.load;

import org.jspecify.annotations.NullMarked;
