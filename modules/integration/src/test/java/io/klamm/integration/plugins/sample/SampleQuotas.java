package io.klamm.integration.plugins.sample;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.server.quota.ClientQuotaCallback;
import org.apache.kafka.server.quota.ClientQuotaEntity;
import org.apache.kafka.server.quota.ClientQuotaType;

/** Clients whose ids agree up to a dash are a team, and share the produce quota that is stored for that client id. */
public final class SampleQuotas implements ClientQuotaCallback {
    private final Map<String, Double> byTeam = new ConcurrentHashMap<>();
    private Journal journal;

    @Override
    public void configure(Map<String, ?> settings) {
        journal = Journal.of(settings);
    }

    @Override
    public Map<String, String> quotaMetricTags(ClientQuotaType type, KafkaPrincipal principal, String clientId) {
        return Map.of("team", clientId.replaceAll("-.*", ""));
    }

    @Override
    public Double quotaLimit(ClientQuotaType type, Map<String, String> tags) {
        return type == ClientQuotaType.PRODUCE ? byTeam.get(tags.get("team")) : null;
    }

    @Override
    public void updateQuota(ClientQuotaType type, ClientQuotaEntity entity, double value) {
        byTeam.put(entity.configEntities().get(0).name(), value);
        journal.write("quota " + type + " " + entity.configEntities().get(0).entityType() + " " + value);
    }

    @Override
    public void removeQuota(ClientQuotaType type, ClientQuotaEntity entity) {
        byTeam.remove(entity.configEntities().get(0).name());
    }

    @Override
    public boolean quotaResetRequired(ClientQuotaType type) {
        return false;
    }

    @SuppressWarnings("removal") // Kafka 3 calls it.
    @Override
    public boolean updateClusterMetadata(Cluster cluster) {
        if (cluster.topics().contains("metered")) {
            journal.write("cluster has metered at "
                    + cluster.partitionsForTopic("metered").get(0).replicas()[0].port());
        }
        return false;
    }

    @Override
    public void close() {
        journal.write("quotas closed");
    }
}
