package io.klamm.integration.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.klamm.integration.fixture.Await;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.RawClient;
import io.klamm.integration.plugins.sample.Journal;
import io.klamm.integration.plugins.sample.SampleAuthorizer;
import io.klamm.testkit.TestBroker;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.Endpoint;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a plug-in can do to a boot. */
public class PluginBootTest {
    private static final CompletableFuture<Void> OUTSIDE_READY = new CompletableFuture<>();

    @TempDir
    Path folder;

    /** Is ready for the listener OUTSIDE only when the test says so. */
    public static final class Late extends SampleAuthorizer {
        @Override
        protected CompletionStage<Void> readiness(Endpoint endpoint) {
            return endpoint.listener().equals("OUTSIDE") ? OUTSIDE_READY : super.readiness(endpoint);
        }
    }

    /** Never becomes ready. */
    public static final class Failing extends SampleAuthorizer {
        @Override
        protected CompletionStage<Void> readiness(Endpoint endpoint) {
            return CompletableFuture.failedStage(new IllegalStateException("no rules"));
        }
    }

    @Test
    void aListenerIsServedOnlyOnceTheAuthorizerIsReadyForIt() throws Exception {
        int inside = FreePort.take();
        int outside = FreePort.take();
        Journal journal = new Journal(folder.resolve("journal"));
        Map<String, String> settings = Samples.settings(journal);
        settings.putAll(Map.of(
                "authorizer.class.name",
                Late.class.getName(),
                "listeners",
                "PLAINTEXT://127.0.0.1:" + inside + ",OUTSIDE://127.0.0.1:" + outside,
                "listener.security.protocol.map",
                "PLAINTEXT:PLAINTEXT,OUTSIDE:PLAINTEXT"));
        CompletableFuture<TestBroker> boot =
                CompletableFuture.supplyAsync(() -> TestBroker.start(settings), task -> new Thread(task).start());
        Await.until(
                "the ports are bound",
                () -> boot.isDone()
                        || journal.lines().stream().anyMatch(line -> line.startsWith("authorizer started")));

        try (RawClient waiting = RawClient.connect(outside);
                RawClient served = RawClient.connect(inside)) {
            waiting.send(new ApiVersionsRequestData(), 0);
            for (int i = 0; i < 20; i++) {
                served.exchange(new ApiVersionsRequestData(), 0, ApiVersionsResponseData.class);
            }
            assertThat(waiting.socket().getInputStream().available()).isZero();
            assertThat(boot).isNotDone();

            OUTSIDE_READY.complete(null);
            assertThat(waiting.receive(ApiVersionsResponseData.class).apiKeys()).isNotEmpty();
        } finally {
            OUTSIDE_READY.complete(null);
            boot.get().close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            authorizer.class.name          | com.acme.Missing | is neither in plugins/ nor on the CLASSPATH
            client.quota.callback.class    | java.lang.String | does not implement org.apache.kafka.server.quota.ClientQuotaCallback
            create.topic.policy.class.name | io.klamm.integration.plugins.sample.SamplePolicy | failed to start: NullPointerException
            authorizer.class.name          | io.klamm.integration.plugins.PluginBootTest$Failing | failed to start: IllegalStateException: no rules
            """)
    void aPlugInThatCannotRunStopsTheBootAndIsNamed(String key, String className, String cause) {
        Map<String, String> settings = new HashMap<>(Map.of(key, className));
        if (className.endsWith("Failing")) {
            settings.put(Journal.KEY, folder.resolve("journal").toString());
        }

        assertThatThrownBy(() -> TestBroker.start(settings).close())
                .hasMessageStartingWith(key + " names ")
                .hasMessageContaining(className)
                .hasMessageContaining(cause);
    }
}
