package io.klamm.broker.wiring;

import com.google.common.net.HostAndPort;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Module;
import com.google.inject.util.Modules;
import io.klamm.broker.modules.Extensions;
import io.klamm.broker.modules.FoundModules;
import io.klamm.config.BootCheck;
import io.klamm.config.BrokerConfig;
import io.klamm.controller.InternalTopics;
import io.klamm.core.http.HttpAddress;
import io.klamm.core.identity.AdvertisedEndpoints;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Lifecycle;
import io.klamm.metadata.Images;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.ZooKeeperAddress;
import io.klamm.network.NetworkModule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a broker, with more handles than the public {@code Broker} promises. Any thread may use it. */
public final class WiredBroker {
    private static final Logger LOG = LoggerFactory.getLogger(WiredBroker.class);

    private final Supervisor supervisor = new Supervisor();
    private final Extensions extensions;
    private final Injector injector;

    /**
     * Takes no thread, port or file yet.
     *
     * @param replacements bindings that stand in for the production ones
     * @throws io.klamm.config.InvalidConfigException if a setting cannot be honoured
     */
    public WiredBroker(BrokerConfig config, Module... replacements) {
        extensions = extensionsOf(config);
        BrokerConfig checked = config.authorizedByModule(extensions.controlAccess());
        BootCheck.run(checked).forEach(LOG::warn);
        Module extended = overridden(new BrokerModule(checked, supervisor), extensions.bindings());
        injector = extensions.blaming(() -> Guice.createInjector(overridden(extended, List.of(replacements))));
        extensions.all().forEach(extension -> LOG.info("The module {} is loaded", extension.name()));
    }

    /** Guice goes through all bindings once more for an override, even an empty one. */
    private static Module overridden(Module base, List<Module> overrides) {
        return overrides.isEmpty() ? base : Modules.override(base).with(overrides);
    }

    /** Initializes Kafka's tables of APIs and errors, which reading the settings does not need. */
    public static void loadProtocol() {
        ApiKeys.forId(ApiKeys.PRODUCE.id);
        Errors.forCode(Errors.NONE.code());
    }

    /** Initializes Netty, which the constructor does not need. */
    public static void loadNetwork() {
        NetworkModule.loadNetty();
    }

    /**
     * The Klamm modules that a broker would load on this thread.
     *
     * @throws io.klamm.core.lifecycle.BootException if they would stop its boot
     */
    public static Extensions extensionsOf(BrokerConfig config) {
        return new Extensions(FoundModules.find(), config, new BrokerModule(config, new Supervisor()));
    }

    /**
     * Call it once. It returns when clients are served; if it throws, all that had started has stopped.
     *
     * @throws io.klamm.core.lifecycle.BootException for a cause that the operator can put right
     */
    public void start() {
        supervisor.boot(extensions.blaming(() -> injector.getInstance(Lifecycle.class)));
    }

    /** Also cuts short a {@link #start} on another thread. Returns once the broker has stopped. */
    public void stop() {
        supervisor.stop();
    }

    /** Like {@link #stop}, but nothing is flushed or handed over, and the session with ZooKeeper is left to expire. */
    public void kill() {
        injector.getInstance(Lifecycle.class).doom();
        supervisor.stop();
    }

    /** Completes exceptionally if the boot failed, or if the broker stopped because it could not go on. */
    public CompletionStage<Void> stopped() {
        return supervisor.stopped();
    }

    public LocalBroker identity() {
        return injector.getInstance(LocalBroker.class);
    }

    public List<Endpoint> endpoints() {
        return injector.getInstance(AdvertisedEndpoints.class).current();
    }

    /** {@code http://host:port} of {@code klamm.http.listener}, with loopback for every interface. Empty if it is off. */
    public Optional<String> httpUrl() {
        return injector.getInstance(HttpAddress.class).bound().map(address -> {
            String host = address.getAddress().isAnyLocalAddress() ? "127.0.0.1" : address.getHostString();
            return "http://" + HostAndPort.fromParts(host, address.getPort());
        });
    }

    public Images images() {
        return injector.getInstance(Images.class);
    }

    /** Creates the topic unless it exists, past the authorizer. Completes once each partition has a leader. */
    public CompletionStage<TopicImage> ensureTopic(
            String name, int partitions, int replicas, Map<String, String> settings) {
        return injector.getInstance(InternalTopics.class).ensure(name, partitions, replicas, settings);
    }

    public ZooKeeperAddress zooKeeper() {
        return injector.getInstance(ZooKeeperAddress.class);
    }

    /** As a client's {@code bootstrap.servers} takes it, with an IPv6 address in brackets. */
    public static String hostAndPort(Endpoint endpoint) {
        return HostAndPort.fromParts(endpoint.host(), endpoint.port()).toString();
    }
}
