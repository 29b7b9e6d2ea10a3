package io.klamm.controller.policy;

import static java.util.Objects.requireNonNullElse;

import io.klamm.config.LiveConfig;
import io.klamm.config.PluginConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.plugin.Plugin;
import io.klamm.core.plugin.Plugins;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.metadata.admin.Refusal;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.server.policy.AlterConfigPolicy;
import org.apache.kafka.server.policy.CreateTopicPolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Asks the plug-ins that may veto a new topic or a change of settings. The admin thread calls it. */
public final class Policies implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(Policies.class);

    private final PluginConfig config;
    private final Plugins plugins;
    private final RateLimitedLog failures;
    private volatile Optional<Plugin<CreateTopicPolicy>> onCreate = Optional.empty();
    private volatile Optional<Plugin<AlterConfigPolicy>> onAlter = Optional.empty();

    @Inject
    Policies(LiveConfig config, Plugins plugins, Clock clock) {
        this.config = config.current().plugins();
        this.plugins = plugins;
        failures = new RateLimitedLog(LOG, Level.ERROR, clock);
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    @Override
    public void start() {
        onCreate = config.createTopicPolicy().map(choice -> plugins.load(choice, CreateTopicPolicy.class));
        onAlter = config.alterConfigPolicy().map(choice -> plugins.load(choice, AlterConfigPolicy.class));
    }

    @Override
    public void stop() {}

    /** Throws {@link Refusal} for a veto. */
    public void approveTopic(Supplier<CreateTopicPolicy.RequestMetadata> request) {
        onCreate.ifPresent(policy -> ask(policy, own -> own.validate(request.get())));
    }

    /** Likewise. */
    public void approveConfigs(Supplier<AlterConfigPolicy.RequestMetadata> request) {
        onAlter.ifPresent(policy -> ask(policy, own -> own.validate(request.get())));
    }

    private <T> void ask(Plugin<T> policy, Consumer<T> question) {
        try {
            policy.run(question);
        } catch (ApiException veto) {
            Errors error = Errors.forException(veto);
            throw new Refusal(error, requireNonNullElse(veto.getMessage(), error.message()));
        } catch (Exception | LinkageError | AssertionError e) {
            failures.log("{} failed, so the change is refused", policy, e);
            throw new Refusal(Errors.UNKNOWN_SERVER_ERROR, policy + " failed; the broker's log has the cause.");
        }
    }
}
