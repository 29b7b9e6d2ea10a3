/** What is measured, and how each run is checked. */
@NullMarked
package io.klamm.benchmarks.workloads;

import org.jspecify.annotations.NullMarked;
