package io.klamm.integration.quotas;

import io.klamm.integration.fixture.RawClient;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;

/** Sets quotas as an operator would. */
final class Quota {
    /** The client id of a {@link RawClient}. */
    static final ClientQuotaEntity RAW = entity("client-id", "raw");

    private Quota() {}

    /** Types and names in turn; a null name is the default. */
    static ClientQuotaEntity entity(String... parts) {
        Map<String, String> names = new HashMap<>();
        for (int i = 0; i < parts.length; i += 2) {
            names.put(parts[i], parts[i + 1]);
        }
        return new ClientQuotaEntity(names);
    }

    /** A null value removes it. */
    static KafkaFuture<Void> set(Admin admin, ClientQuotaEntity entity, String key, Double value) {
        return admin.alterClientQuotas(
                        List.of(new ClientQuotaAlteration(entity, List.of(new ClientQuotaAlteration.Op(key, value)))))
                .all();
    }

    /** Sets a throttle as the default of all brokers; null removes it. */
    static KafkaFuture<Void> setRate(Admin admin, String key, Long bytesPerSecond) {
        AlterConfigOp change = new AlterConfigOp(
                new ConfigEntry(key, String.valueOf(bytesPerSecond)),
                bytesPerSecond == null ? AlterConfigOp.OpType.DELETE : AlterConfigOp.OpType.SET);
        return admin.incrementalAlterConfigs(
                        Map.of(new ConfigResource(ConfigResource.Type.BROKER, ""), List.of(change)))
                .all();
    }
}
