package io.klamm.config.layer;

import io.klamm.config.value.Syntax;

/**
 * Where a value was written.
 *
 * @param place such as {@code server.properties:12}; empty where there is only one place that it can be
 */
public record Origin(Layer layer, String place, Syntax syntax) {}
