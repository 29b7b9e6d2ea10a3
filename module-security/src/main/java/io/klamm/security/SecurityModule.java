package io.klamm.security;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import io.klamm.config.LiveConfig;
import io.klamm.core.api.ApiHandlers;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.security.Doors;
import io.klamm.core.security.ListenerGates;
import io.klamm.core.spi.AccessControl;
import io.klamm.security.acl.Authorizer;
import io.klamm.security.acl.CreateAclsHandler;
import io.klamm.security.acl.DeleteAclsHandler;
import io.klamm.security.acl.DescribeAclsHandler;
import io.klamm.security.acl.PluggedAuthorizer;
import io.klamm.security.door.CertificateMetrics;
import io.klamm.security.door.ListenerDoors;
import io.klamm.security.scram.AlterScramHandler;
import io.klamm.security.scram.DescribeScramHandler;
import io.klamm.security.scram.FirstUsers;
import io.klamm.security.token.CreateTokenHandler;
import io.klamm.security.token.DescribeTokensHandler;
import io.klamm.security.token.ExpireTokenHandler;
import io.klamm.security.token.RenewTokenHandler;
import io.klamm.security.token.TokenSweep;

/** The listeners' doors, the authorizer, and the requests about ACLs, users and tokens. */
public final class SecurityModule extends AbstractModule {
    /** For the broker's list of modules. */
    public SecurityModule() {}

    @Override
    protected void configure() {
        Service.bind(binder(), Authorizer.class);
        Service.bind(binder(), FirstUsers.class);
        Service.bind(binder(), TokenSweep.class);
        Service.bind(binder(), ListenerDoors.class);
        Service.bind(binder(), PluggedAuthorizer.class);
        bind(ListenerGates.class).to(PluggedAuthorizer.class);
        MetricSource.bind(binder(), CertificateMetrics.class);
        bind(Doors.class).to(ListenerDoors.class);

        ApiHandlers.bind(binder(), CreateAclsHandler.class);
        ApiHandlers.bind(binder(), DescribeAclsHandler.class);
        ApiHandlers.bind(binder(), DeleteAclsHandler.class);
        ApiHandlers.bind(binder(), DescribeScramHandler.class);
        ApiHandlers.bind(binder(), AlterScramHandler.class);
        ApiHandlers.bind(binder(), CreateTokenHandler.class);
        ApiHandlers.bind(binder(), RenewTokenHandler.class);
        ApiHandlers.bind(binder(), ExpireTokenHandler.class);
        ApiHandlers.bind(binder(), DescribeTokensHandler.class);
    }

    @Provides
    static AccessControl accessControl(LiveConfig config, Authorizer builtIn, PluggedAuthorizer plugged) {
        return config.current().plugins().authorizer().isPresent() ? plugged : builtIn;
    }
}
