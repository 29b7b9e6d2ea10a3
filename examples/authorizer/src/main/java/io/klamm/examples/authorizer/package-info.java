@NullMarked
package io.klamm.examples.authorizer;

import org.jspecify.annotations.NullMarked;
