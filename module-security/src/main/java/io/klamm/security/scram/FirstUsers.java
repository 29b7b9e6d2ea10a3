package io.klamm.security.scram;

import com.google.common.collect.Maps;
import io.klamm.config.BrokerConfig;
import io.klamm.config.LiveConfig;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.text.UserText;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Outcome;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.security.scram.ScramCredential;
import org.apache.kafka.common.security.scram.internals.ScramCredentialUtils;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Users that an operator has added while the broker was not running. Their salted credentials wait in the first log dir,
 * and go to ZooKeeper before any listener opens. So brokers can log in to each other at their very first start.
 */
public final class FirstUsers implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(FirstUsers.class);
    private static final String FILE = ".klamm-users";

    private final LiveConfig config;
    private final AdminWriter writer;

    @Inject
    FirstUsers(LiveConfig config, AdminWriter writer) {
        this.config = config;
        this.writer = writer;
    }

    /** Leaves the user's credentials for both mechanisms to the broker's next start. */
    public static void add(BrokerConfig config, String user, String password) throws IOException {
        if (user.isEmpty() || user.length() > AlterScramHandler.MAX_NAME_CHARS || password.isEmpty()) {
            throw new IllegalArgumentException(
                    "a user needs a password, and a name of 1 to " + AlterScramHandler.MAX_NAME_CHARS + " characters");
        }
        Path file = fileOf(config);
        Properties waiting = read(file);
        for (ScramMechanism mechanism : ScramMechanism.values()) {
            waiting.setProperty(
                    mechanism.mechanismName() + "/" + user,
                    ScramCredentialUtils.credentialToString(ScramCallbacks.credentialOf(mechanism, password)));
        }
        // Only its owner may read a temporary file.
        Path draft = Files.createTempFile(
                Files.createDirectories(config.log().logDirs().get(0)), FILE, ".tmp");
        try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.SYNC)) {
            waiting.store(out, null);
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    @Override
    public void start() throws IOException, InterruptedException, ExecutionException {
        Path file = fileOf(config.current());
        Map<String, Map<ScramMechanism, Optional<ScramCredential>>> byUser = new TreeMap<>();
        Maps.fromProperties(read(file)).forEach((key, text) -> {
            ScramMechanism mechanism =
                    key.contains("/") ? ScramMechanism.forMechanismName(key.substring(0, key.indexOf('/'))) : null;
            if (mechanism == null || Users.parse(text).isEmpty()) {
                throw new BootException(file + " is garbled; delete it, and run add-user again.");
            }
            byUser.computeIfAbsent(key.substring(key.indexOf('/') + 1), user -> new EnumMap<>(ScramMechanism.class))
                    .put(mechanism, Users.parse(text));
        });
        if (byUser.isEmpty()) {
            return;
        }
        List<Outcome<String>> outcomes = writer.<Map.Entry<String, Map<ScramMechanism, Optional<ScramCredential>>>,
                        String>
                        run(
                                List.copyOf(byUser.entrySet()),
                                AdminWriter.Mode.READ_BACK,
                                mirror -> user -> new AdminWriter.Change<>(
                                        new Users(mirror).change(user.getKey(), user.getValue()), user.getKey()))
                .toCompletableFuture()
                .get();
        for (Outcome<String> outcome : outcomes) {
            String user = outcome.result()
                    .orElseThrow(() ->
                            new BootException("The users in " + file + " cannot be stored: " + outcome.message()));
            LOG.info("Stored the user {}", UserText.quote(user));
        }
        Files.delete(file);
    }

    @Override
    public void stop() {}

    private static Path fileOf(BrokerConfig config) {
        return config.log().logDirs().get(0).resolve(FILE);
    }

    private static Properties read(Path file) throws IOException {
        Properties waiting = new Properties();
        if (Files.isRegularFile(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                waiting.load(in);
            }
        }
        return waiting;
    }
}
