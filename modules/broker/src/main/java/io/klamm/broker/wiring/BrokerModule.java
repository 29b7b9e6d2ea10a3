package io.klamm.broker.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.Multibinder;
import io.klamm.broker.adopt.FirstBoot;
import io.klamm.broker.modules.ModuleServices;
import io.klamm.config.BrokerConfig;
import io.klamm.config.ConfigModule;
import io.klamm.console.ConsoleModule;
import io.klamm.controller.ControllerModule;
import io.klamm.coordinator.CoordinatorModule;
import io.klamm.core.CoreModule;
import io.klamm.core.lifecycle.FatalErrors;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.spi.ModuleService;
import io.klamm.group.GroupModule;
import io.klamm.log.LogModule;
import io.klamm.metadata.MetadataModule;
import io.klamm.metrics.MetricsModule;
import io.klamm.network.NetworkModule;
import io.klamm.quota.QuotaModule;
import io.klamm.replica.ReplicaModule;
import io.klamm.security.SecurityModule;
import io.klamm.txn.TxnModule;

/** Every subsystem. Services of one stage start in the order of this list. */
final class BrokerModule extends AbstractModule {
    private final BrokerConfig config;
    private final FatalErrors fatalErrors;

    BrokerModule(BrokerConfig config, FatalErrors fatalErrors) {
        this.config = config;
        this.fatalErrors = fatalErrors;
    }

    @Override
    protected void configure() {
        binder().disableCircularProxies();
        bind(FatalErrors.class).toInstance(fatalErrors);

        install(new ConfigModule(config));
        install(new CoreModule());
        install(new LogModule());
        install(new MetadataModule());
        Service.bind(binder(), FirstBoot.class);
        install(new NetworkModule());
        install(new ReplicaModule());
        install(new ControllerModule());
        install(new SecurityModule());
        install(new QuotaModule());
        install(new CoordinatorModule());
        install(new GroupModule());
        install(new TxnModule());
        Multibinder.newSetBinder(binder(), ModuleService.class);
        Service.bind(binder(), ModuleServices.class);
        if (config.console().enabled()) {
            install(new ConsoleModule());
        }
        install(new MetricsModule());
    }
}
