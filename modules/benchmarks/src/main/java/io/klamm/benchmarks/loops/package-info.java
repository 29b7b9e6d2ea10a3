/** JMH benchmarks of the broker's hot loops. */
@NullMarked
package io.klamm.benchmarks.loops;

import org.jspecify.annotations.NullMarked;
