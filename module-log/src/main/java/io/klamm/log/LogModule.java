package io.klamm.log;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import io.klamm.core.api.ApiHandlers;
import io.klamm.core.identity.StoredIdentity;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.metrics.MetricSource;
import io.klamm.log.admin.AlterReplicaLogDirsHandler;
import io.klamm.log.admin.DescribeLogDirsHandler;
import io.klamm.log.dirs.DirIdentity;
import io.klamm.log.dirs.LogChores;
import io.klamm.log.dirs.LogDirs;
import io.klamm.log.dirs.LogMetrics;
import io.klamm.log.dirs.LogStore;
import io.klamm.log.disk.Disk;
import io.klamm.log.disk.SystemDisk;

/** Binds the log dirs, their logs, and the requests that are about log dirs. */
public final class LogModule extends AbstractModule {
    /** For the broker's list of modules. */
    public LogModule() {}

    @Override
    protected void configure() {
        bind(Disk.class).to(SystemDisk.class);
        bind(StoredIdentity.class).to(DirIdentity.class).in(Scopes.SINGLETON);
        bind(Logs.class).to(LogStore.class);
        Service.bind(binder(), LogDirs.class);
        Service.bind(binder(), LogStore.class);
        Service.bind(binder(), LogChores.class);
        MetricSource.bind(binder(), LogMetrics.class);
        ApiHandlers.bind(binder(), DescribeLogDirsHandler.class);
        ApiHandlers.bind(binder(), AlterReplicaLogDirsHandler.class);
    }
}
