package io.klamm.config;

import com.google.inject.AbstractModule;

/** Binds {@link LiveConfig}. */
public final class ConfigModule extends AbstractModule {
    private final BrokerConfig atStart;

    public ConfigModule(BrokerConfig atStart) {
        this.atStart = atStart;
    }

    @Override
    protected void configure() {
        bind(LiveConfig.class).toInstance(new LiveConfig(atStart));
    }
}
