@NullMarked
package io.klamm.examples.reporter;

import org.jspecify.annotations.NullMarked;
