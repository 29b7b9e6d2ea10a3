/** Turns samples into ratios, a table and a plot. */
@NullMarked
package io.klamm.benchmarks.report;

import org.jspecify.annotations.NullMarked;
