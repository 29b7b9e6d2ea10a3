package io.klamm.config.key;

import io.klamm.config.value.Types;
import java.util.List;

/** Classes that an operator plugs in. */
public final class PluginKeys {
    public static final ConfigKey<String> ALTER_CONFIG_POLICY_CLASS_NAME = ConfigKey.named(
                    "alter.config.policy.class.name", Types.className())
            .describedAs("Plug-in that may veto a config change, which then fails with POLICY_VIOLATION.");

    public static final ConfigKey<String> CLIENT_QUOTA_CALLBACK_CLASS = ConfigKey.named(
                    "client.quota.callback.class", Types.className())
            .describedAs("Plug-in that decides which clients share a quota and how large it is.");

    public static final ConfigKey<List<String>> CONFIG_PROVIDERS = ConfigKey.named("config.providers", Types.list())
            .defaultsTo(List.of())
            .describedAs("Names of plug-ins that fill in ${name:path:key} inside other values.");

    public static final ConfigKey<String> CREATE_TOPIC_POLICY_CLASS_NAME = ConfigKey.named(
                    "create.topic.policy.class.name", Types.className())
            .describedAs("Plug-in that may veto a new topic, which then fails with POLICY_VIOLATION.");

    public static final ConfigKey<String> REPLICA_SELECTOR_CLASS = ConfigKey.named(
                    "replica.selector.class", Types.text())
            .describedAs("Plug-in that sends a consumer to a nearer replica.");

    private PluginKeys() {}
}
