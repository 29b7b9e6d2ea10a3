package io.klamm.quota;

import com.google.inject.AbstractModule;
import io.klamm.core.api.ApiHandlers;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.metrics.MetricSource;
import io.klamm.core.quota.Quotas;
import io.klamm.core.quota.Throttles;
import io.klamm.quota.admin.AlterQuotasHandler;
import io.klamm.quota.admin.DescribeQuotasHandler;
import io.klamm.quota.callback.QuotaCallback;
import io.klamm.quota.client.ClientQuotas;
import io.klamm.quota.client.QuotaMetrics;
import io.klamm.quota.replication.ReplicationThrottles;
import io.klamm.quota.replication.ThrottleMetrics;
import io.klamm.quota.rule.Rules;

/** Client quotas, the requests about them, and replication throttles. */
public final class QuotaModule extends AbstractModule {
    /** For the broker's list of modules. */
    public QuotaModule() {}

    @Override
    protected void configure() {
        Service.bind(binder(), QuotaCallback.class);
        Service.bind(binder(), Rules.class);
        Service.bind(binder(), ClientQuotas.class);
        Service.bind(binder(), ReplicationThrottles.class);
        bind(Quotas.class).to(ClientQuotas.class);
        bind(Throttles.class).to(ReplicationThrottles.class);
        MetricSource.bind(binder(), QuotaMetrics.class);
        MetricSource.bind(binder(), ThrottleMetrics.class);
        ApiHandlers.bind(binder(), DescribeQuotasHandler.class);
        ApiHandlers.bind(binder(), AlterQuotasHandler.class);
    }
}
