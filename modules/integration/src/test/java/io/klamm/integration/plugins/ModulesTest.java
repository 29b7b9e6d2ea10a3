package io.klamm.integration.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.inject.Module;
import com.google.inject.multibindings.Multibinder;
import io.klamm.core.plugin.PluginFolders;
import io.klamm.core.spi.AccessControl;
import io.klamm.core.spi.KlammModule;
import io.klamm.core.spi.ModuleService;
import io.klamm.core.spi.RequestHandler;
import io.klamm.integration.fixture.Clients;
import io.klamm.integration.fixture.RawClient;
import io.klamm.testkit.TestBroker;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.errors.SecurityDisabledException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.DescribeQuorumRequestData;
import org.apache.kafka.common.message.DescribeQuorumResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Klamm modules, found as the {@code klamm} command finds them. */
public class ModulesTest {
    private static final Queue<String> EVENTS = new ConcurrentLinkedQueue<>();

    @TempDir
    Path plugins;

    /** Closes one topic. */
    public static class Closing implements KlammModule {
        @Override
        public ConfigDef keys() {
            return new ConfigDef()
                    .define(
                            key(),
                            ConfigDef.Type.STRING,
                            "closed",
                            new ConfigDef.NonEmptyString(),
                            ConfigDef.Importance.HIGH,
                            "");
        }

        String key() {
            return "closing.topic";
        }

        @Override
        public Module bindings(AbstractConfig settings) {
            return binder -> binder.bind(AccessControl.class).toInstance(new AllBut(settings.getString(key())));
        }
    }

    private record AllBut(String closed) implements AccessControl {
        @Override
        public boolean allows(
                AuthorizableRequestContext request,
                AclOperation operation,
                ResourceType type,
                String name,
                boolean audited) {
            return !name.equals(closed);
        }

        @Override
        public boolean allowsAny(AuthorizableRequestContext request, AclOperation operation, ResourceType type) {
            return true;
        }
    }

    /** Replaces the same binding. */
    public static final class Rival extends Closing {
        @Override
        String key() {
            return "rival.topic";
        }
    }

    /** Claims one of the broker's keys. */
    public static final class Usurping extends Closing {
        @Override
        String key() {
            return "num.partitions";
        }
    }

    /** Adds a handler and a service. */
    public static final class Adding implements KlammModule {
        @Override
        public Module bindings(AbstractConfig settings) {
            return binder -> {
                Multibinder.newSetBinder(binder, RequestHandler.class)
                        .addBinding()
                        .to(Quorum.class);
                Multibinder.newSetBinder(binder, ModuleService.class)
                        .addBinding()
                        .to(Watch.class);
            };
        }
    }

    /** Asks for something that nobody binds. */
    public static final class Incomplete implements KlammModule {
        @Override
        public Module bindings(AbstractConfig settings) {
            return binder -> Multibinder.newSetBinder(binder, ModuleService.class)
                    .addBinding()
                    .to(Unbound.class);
        }
    }

    interface Unbound extends ModuleService {}

    static final class Quorum implements RequestHandler {
        private final AccessControl access;

        @Inject
        Quorum(AccessControl access) {
            this.access = access;
        }

        @Override
        public ApiKeys api() {
            return ApiKeys.DESCRIBE_QUORUM;
        }

        @Override
        public short minVersion() {
            return 0;
        }

        @Override
        public short maxVersion() {
            return 1;
        }

        @Override
        public CompletionStage<DescribeQuorumResponseData> handle(
                AuthorizableRequestContext context, ApiMessage request) {
            String topic = ((DescribeQuorumRequestData) request).topics().get(0).topicName();
            boolean allowed = access.allows(context, AclOperation.DESCRIBE, ResourceType.TOPIC, topic, true);
            return CompletableFuture.completedStage(new DescribeQuorumResponseData()
                    .setErrorCode((allowed ? Errors.NONE : Errors.TOPIC_AUTHORIZATION_FAILED).code()));
        }
    }

    static final class Watch implements ModuleService {
        @Inject
        Watch() {}

        @Override
        public void start() {
            EVENTS.add("start");
        }

        @Override
        public void stop() {
            EVENTS.add("stop");
        }
    }

    @Test
    void modulesReplaceABindingAndAddAHandlerAndAService() throws Exception {
        try (TestBroker broker = start(Map.of("closing.topic", "vault"), Closing.class, Adding.class);
                Admin admin = new Clients(broker.bootstrapServers()).admin();
                RawClient raw = RawClient.connect(broker.port())) {
            assertThatThrownBy(() -> admin.describeTopics(List.of("vault"))
                            .allTopicNames()
                            .get())
                    .hasCauseInstanceOf(TopicAuthorizationException.class);
            assertThatThrownBy(() ->
                            admin.describeAcls(AclBindingFilter.ANY).values().get())
                    .hasCauseInstanceOf(SecurityDisabledException.class);
            assertThat(raw.exchange(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class)
                            .apiKeys()
                            .find(ApiKeys.DESCRIBE_QUORUM.id)
                            .maxVersion())
                    .isEqualTo((short) 1);
            assertThat(Stream.of("vault", "hall").map(topic -> askQuorum(raw, topic)))
                    .containsExactly(Errors.TOPIC_AUTHORIZATION_FAILED, Errors.NONE);
            assertThat(broker.zooKeeperTls())
                    .as("ZooKeeper is guarded, as with any authorizer")
                    .isPresent();
            assertThat(EVENTS).containsExactly("start");
        }
        assertThat(EVENTS).containsExactly("start", "stop");
    }

    @Test
    void twoModulesCannotReplaceOneBinding() {
        assertThatThrownBy(() -> start(Map.of(), Closing.class, Rival.class))
                .hasMessage(
                        "The module %s replaces %s, and so does %s; keep one.",
                        Rival.class.getName(), AccessControl.class.getName(), Closing.class.getName());
    }

    @Test
    void aModuleDoesNotSilenceAConfiguredAuthorizer() {
        assertThatThrownBy(() -> start(
                        Map.of("authorizer.class.name", "kafka.security.authorizer.AclAuthorizer"), Closing.class))
                .hasMessageContainingAll(Closing.class.getName(), "authorizer.class.name would have no effect");
    }

    @Test
    void aBadValueOfAModulesKeyStopsTheBoot() {
        assertThatThrownBy(() -> start(Map.of("closing.topic", ""), Closing.class))
                .hasMessageContainingAll(Closing.class.getName(), "closing.topic", "non-empty");
    }

    @Test
    void aModuleCannotClaimAKeyOfTheBrokers() {
        assertThatThrownBy(() -> start(Map.of(), Usurping.class))
                .hasMessageContainingAll(Usurping.class.getName(), "num.partitions, which belongs to the broker");
    }

    @Test
    void aModuleThatCannotBeWiredIsNamed() {
        assertThatThrownBy(() -> start(Map.of(), Incomplete.class))
                .hasMessageStartingWith(
                        "The module " + Incomplete.class.getName() + " failed to start: No implementation");
    }

    @Test
    void aFolderHasItsOwnLibrariesButTheBrokersInterfaces() throws Exception {
        Path folder = Files.createDirectory(plugins.resolve("own"));
        for (Class<?> type : List.of(Splitter.class, ConfigDef.class)) {
            Path jar = Path.of(PluginFolders.placeOf(type));
            Files.createSymbolicLink(folder.resolve(jar.getFileName()), jar);
        }
        try (InputStream in = Marker.class.getResourceAsStream("ModulesTest$Marker.class")) {
            Path file = folder.resolve(Marker.class.getName().replace('.', '/') + ".class");
            Files.createDirectories(file.getParent());
            Files.copy(in, file);
        }
        ClassLoader withoutMarker = new ClassLoader(getClass().getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                return name.equals(Marker.class.getName()) ? findClass(name) : super.loadClass(name, resolve);
            }
        };

        ClassLoader own = new PluginFolders(plugins, withoutMarker)
                .loadClass(Marker.class.getName())
                .getClassLoader();

        assertThat(own.getName()).isEqualTo("plugins/own");
        assertThat(own.loadClass(Splitter.class.getName())).isNotSameAs(Splitter.class);
        assertThat(own.loadClass(ConfigDef.class.getName())).isSameAs(ConfigDef.class);
    }

    @Test
    void aPluginInTwoFoldersStopsTheBoot() throws Exception {
        for (String folder : List.of("new", "old")) {
            Files.createFile(
                    Files.createDirectories(plugins.resolve(folder + "/acme")).resolve("Policy.class"));
        }

        assertThatThrownBy(() -> start(Map.of("create.topic.policy.class.name", "acme.Policy")))
                .hasMessage("The class \"acme.Policy\" is in plugins/new and in plugins/old; keep one.");
    }

    interface Marker {}

    private TestBroker start(Map<String, String> settings, Class<?>... modules) throws IOException {
        for (Class<?> module : modules) {
            Path services = Files.createDirectories(
                    plugins.resolve(module.getSimpleName()).resolve("META-INF/services"));
            Files.writeString(services.resolve(KlammModule.class.getName()), module.getName());
        }
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(new PluginFolders(plugins, before));
        try {
            return TestBroker.start(settings);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    private static Errors askQuorum(RawClient raw, String topic) {
        try {
            DescribeQuorumRequestData request = new DescribeQuorumRequestData()
                    .setTopics(List.of(new DescribeQuorumRequestData.TopicData().setTopicName(topic)));
            return Errors.forCode(
                    raw.exchange(request, 1, DescribeQuorumResponseData.class).errorCode());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
