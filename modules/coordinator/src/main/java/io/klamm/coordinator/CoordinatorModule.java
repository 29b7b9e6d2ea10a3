package io.klamm.coordinator;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import io.klamm.coordinator.machine.Coordinators;
import io.klamm.coordinator.shard.FindCoordinatorHandler;
import io.klamm.coordinator.shard.RunningCoordinators;
import io.klamm.core.api.ApiHandlers;

/** What the group and transaction coordinators run on. */
public final class CoordinatorModule extends AbstractModule {
    @Override
    protected void configure() {
        bind(RunningCoordinators.class).in(Scopes.SINGLETON);
        bind(Coordinators.class).to(RunningCoordinators.class);

        ApiHandlers.bind(binder(), FindCoordinatorHandler.class);
    }
}
