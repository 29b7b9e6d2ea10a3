package io.klamm.config;

import java.util.List;

/** A broker's settings as its sources give them, and what is doubtful about them. */
public record LoadedConfig(BrokerConfig config, List<String> warnings) {}
