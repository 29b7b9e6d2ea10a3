package io.klamm.integration.plugins;

import io.klamm.integration.plugins.sample.Journal;
import io.klamm.integration.plugins.sample.SampleAuthorizer;
import io.klamm.integration.plugins.sample.SamplePolicy;
import io.klamm.integration.plugins.sample.SamplePrincipals;
import io.klamm.integration.plugins.sample.SampleQuotas;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;

/** Switches the sample plug-ins on. */
final class Samples {
    private Samples() {}

    /** Those that need no listener with TLS or SASL. */
    static Map<String, String> settings(Journal journal) {
        return new HashMap<>(Map.of(
                Journal.KEY,
                journal.file().toString(),
                "sample.denied",
                "secret",
                "num.partitions",
                "2",
                "authorizer.class.name",
                SampleAuthorizer.class.getName(),
                "create.topic.policy.class.name",
                SamplePolicy.class.getName(),
                "alter.config.policy.class.name",
                SamplePolicy.class.getName(),
                "client.quota.callback.class",
                SampleQuotas.class.getName(),
                "principal.builder.class",
                SamplePrincipals.class.getName()));
    }

    static void set(Admin admin, ConfigResource resource, String key, String value) throws Exception {
        admin.incrementalAlterConfigs(Map.of(
                        resource, List.of(new AlterConfigOp(new ConfigEntry(key, value), AlterConfigOp.OpType.SET))))
                .all()
                .get();
    }
}
