/** Each class is a whole program in one file, which {@code examples/run} starts from its source. */
@NullMarked
package io.klamm.examples;

import org.jspecify.annotations.NullMarked;
