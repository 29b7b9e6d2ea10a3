package io.klamm.tools.frame;

import com.google.common.base.Throwables;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that talks to brokers. */
public abstract class ClientTool extends Tool {
    private static final String LOCAL_BROKER = "127.0.0.1:9092";
    private static final String TIMEOUT_MS = "15000";
    private static final long CLOSE_MS = 250;

    @Option(
            names = {"--bootstrap-server", "--broker-list"},
            paramLabel = "HOST:PORT,...",
            description = "The brokers to ask first. Under klamm, the default is " + LOCAL_BROKER + ".")
    @Nullable
    String bootstrapServers;

    @Option(names = "--command-config", paramLabel = "FILE", description = "Client settings, such as those of TLS.")
    @Nullable
    Path commandConfig;

    @Option(names = "--command-property", paramLabel = "KEY=VALUE", description = "A client setting, over the file's.")
    List<String> commandProperties = new ArrayList<>();

    @Option(names = "--bootstrap-controller", hidden = true)
    @Nullable
    String bootstrapController;

    private @Nullable ClientSettings settings;
    private @Nullable Admin admin;

    protected ClientTool() {}

    /** A command's own files and flags of client settings. {@code --command-property} overrules them. */
    protected void addSettings(ClientSettings given) {}

    /** The settings for any client, in a map of the caller's own. One of their addresses takes connections. */
    protected final Map<String, Object> clientSettings() {
        if (settings == null) {
            ClientSettings given = gather();
            Reach.any(addressIn(given));
            settings = given;
        }
        return settings.toMap();
    }

    /** The flags by which another command reaches the same cluster. Single settings are left out, as they may be secret. */
    protected final List<String> connectionFlags() {
        List<String> flags = new ArrayList<>(List.of(
                "--bootstrap-server",
                String.valueOf(clientSettings().get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG))));
        if (commandConfig != null) {
            flags.addAll(List.of("--command-config", commandConfig.toString()));
        } else if (has("--command-property")) {
            flags.addAll(List.of("--command-config", "client.properties"));
        }
        return flags;
    }

    /** It is closed when the command ends. */
    protected final Admin admin() {
        if (admin == null) {
            Map<String, Object> all = clientSettings();
            if (!all.containsKey(CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG)) {
                all.putIfAbsent(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MS);
                all.put(
                        CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG,
                        all.get(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG));
            }
            Admin created = Admin.create(all);
            closeAtEnd(() -> created.close(Duration.ZERO));
            admin = created;
        }
        return admin;
    }

    /**
     * A producer that is closed when the command ends. Fails unless a leader of the topic takes connections, and gives the
     * cluster as long to name them as for any request.
     */
    protected final Producer<byte[], byte[]> producer(Map<String, Object> all, String topic)
            throws ExecutionException, InterruptedException {
        Producer<byte[], byte[]> producer =
                new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
        closeAtEnd(() -> abandon(producer));
        if (all.containsKey(ProducerConfig.MAX_BLOCK_MS_CONFIG)) {
            Leaders.reachAny(producer.partitionsFor(topic));
        } else {
            String key = CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG;
            Leaders.reachAny(producer, topic, (Integer)
                    ConfigDef.parseType(key, all.getOrDefault(key, TIMEOUT_MS), ConfigDef.Type.INT));
        }
        return producer;
    }

    /** Even a forced close waits for the client's thread, which may wait 30 s for a mute broker's producer id. */
    private static void abandon(Producer<?, ?> producer) throws InterruptedException {
        Thread closer = new Thread(() -> producer.close(Duration.ZERO), "klamm-close");
        closer.setDaemon(true);
        closer.start();
        closer.join(CLOSE_MS);
    }

    private ClientSettings gather() {
        if (bootstrapController != null) {
            throw new ToolException("--bootstrap-controller is for KRaft controllers, which Klamm does not have;"
                    + " give a broker with --bootstrap-server.");
        }
        ClientSettings given = new ClientSettings(terminal());
        given.addFile(commandConfig);
        addSettings(given);
        given.addPairs("--command-property", commandProperties);
        if (bootstrapServers != null) {
            given.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
        } else if (isUnderKlamm()) {
            given.putIfAbsent(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, LOCAL_BROKER);
        }
        return given;
    }

    private static String addressIn(ClientSettings given) {
        return given.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG)
                .orElseThrow(() -> new ToolException("Name a broker with --bootstrap-server HOST:PORT."));
    }

    @Override
    protected String explain(Throwable failure) {
        if (settings != null
                && Throwables.getCausalChain(failure).stream().anyMatch(TimeoutException.class::isInstance)) {
            return Timeouts.explain(failure, addressIn(settings), settings.toMap());
        }
        return super.explain(failure);
    }
}
