package io.klamm.broker.adopt;

import io.klamm.config.PluginConfig;
import io.klamm.core.plugin.Plugins;
import java.util.Map;
import org.apache.kafka.common.metrics.MetricsReporter;
import org.apache.kafka.common.replica.ReplicaSelector;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.auth.KafkaPrincipalBuilder;
import org.apache.kafka.common.security.auth.Login;
import org.apache.kafka.common.security.auth.SecurityProviderCreator;
import org.apache.kafka.common.security.auth.SslEngineFactory;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.server.authorizer.Authorizer;
import org.apache.kafka.server.policy.AlterConfigPolicy;
import org.apache.kafka.server.policy.CreateTopicPolicy;
import org.apache.kafka.server.quota.ClientQuotaCallback;

/** Loads a plug-in's class as a start would, and runs none of its code. */
final class PluginCheck {
    /** By the end of the key, which may follow a listener's prefix. */
    private static final Map<String, Class<?>> INTERFACES = Map.ofEntries(
            Map.entry("authorizer.class.name", Authorizer.class),
            Map.entry("create.topic.policy.class.name", CreateTopicPolicy.class),
            Map.entry("alter.config.policy.class.name", AlterConfigPolicy.class),
            Map.entry("client.quota.callback.class", ClientQuotaCallback.class),
            Map.entry("replica.selector.class", ReplicaSelector.class),
            Map.entry("metric.reporters", MetricsReporter.class),
            Map.entry("principal.builder.class", KafkaPrincipalBuilder.class),
            Map.entry("ssl.engine.factory.class", SslEngineFactory.class),
            Map.entry("callback.handler.class", AuthenticateCallbackHandler.class),
            Map.entry("sasl.login.class", Login.class),
            Map.entry("security.providers", SecurityProviderCreator.class));

    private PluginCheck() {}

    /** @throws BootException that names the key, the class and the cause */
    static void run(PluginConfig.Choice choice) {
        Class<?> type = INTERFACES.entrySet().stream()
                .filter(entry -> choice.key().endsWith(entry.getKey()))
                .<Class<?>>map(Map.Entry::getValue)
                .findFirst()
                .orElse(Object.class);
        Plugins.probe(Utils.getContextOrKafkaClassLoader(), choice, type);
    }
}
