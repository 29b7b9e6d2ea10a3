package io.klamm.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.google.inject.Guice;
import com.google.inject.Injector;
import io.klamm.config.BrokerConfig;
import io.klamm.config.ConfigModule;
import io.klamm.core.CoreModule;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.ApiHandlers;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Features;
import io.klamm.core.api.Serves;
import io.klamm.core.identity.AdvertisedEndpoints;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Lifecycle;
import io.klamm.core.quota.Quotas;
import io.klamm.core.security.Door;
import io.klamm.core.security.Doors;
import io.klamm.core.security.ListenerGates;
import io.klamm.core.spi.AccessControl;
import jakarta.inject.Inject;
import java.io.DataInputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.kafka.common.message.ProduceRequestData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.requests.RequestHeader;
import org.apache.kafka.common.requests.RequestUtils;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.SecurityProtocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

public class PipeliningTest {
    private static final short VERSION = 3;

    /** Lets the next request start at once, and leaves each answer to the test. */
    @Serves(api = ApiKeys.PRODUCE, minVersion = VERSION, maxVersion = VERSION, pipelined = true)
    public static final class Deferring implements ApiHandler<ProduceRequestData, ProduceResponseData> {
        final BlockingQueue<CompletableFuture<ProduceResponseData>> started = new LinkedBlockingQueue<>();

        @Inject
        Deferring() {}

        @Override
        public CompletionStage<ProduceResponseData> handle(Caller caller, ProduceRequestData request) {
            CompletableFuture<ProduceResponseData> answer = new CompletableFuture<>();
            started.add(answer);
            caller.proceed();
            return answer;
        }
    }

    @Test
    @Timeout(90)
    void requestsStartWhileEarlierOnesWaitAndRepliesKeepTheirOrder() throws Exception {

        Door door = mock(Door.class);
        when(door.protocol()).thenReturn(SecurityProtocol.PLAINTEXT);
        when(door.identify(any(), any())).thenReturn(KafkaPrincipal.ANONYMOUS);
        Doors doors = mock(Doors.class);
        when(doors.open(any())).thenReturn(door);
        Injector injector = Guice.createInjector(
                new ConfigModule(BrokerConfig.of(Map.of("listeners", "PLAINTEXT://127.0.0.1:0"))),
                new CoreModule(),
                new NetworkModule(),
                binder -> {
                    binder.bind(LocalBroker.class).toInstance(mock(LocalBroker.class));

                    binder.bind(Quotas.class).toInstance(mock(Quotas.class));
                    binder.bind(Doors.class).toInstance(doors);
                    binder.bind(ListenerGates.class).toInstance(name -> CompletableFuture.completedStage(null));
                    binder.bind(AccessControl.class).toInstance(mock(AccessControl.class));
                    binder.bind(Features.class).toInstance(mock(Features.class));
                    ApiHandlers.bind(binder, Deferring.class);
                });
        Deferring handler = injector.getInstance(Deferring.class);
        Lifecycle lifecycle = injector.getInstance(Lifecycle.class);
        lifecycle.start();
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(),
                injector.getInstance(AdvertisedEndpoints.class).current().get(0).port())) {
            for (int correlationId = 1; correlationId <= 3; correlationId++) {
                socket.getOutputStream().write(request(correlationId));
            }
            List<CompletableFuture<ProduceResponseData>> answers =
                    List.of(handler.started.take(), handler.started.take(), handler.started.take());

            for (int last = 2; last >= 0; last--) {
                answers.get(last).complete(new ProduceResponseData());
            }

            DataInputStream in = new DataInputStream(socket.getInputStream());
            for (int correlationId = 1; correlationId <= 3; correlationId++) {
                assertThat(ByteBuffer.wrap(in.readNBytes(in.readInt())).getInt())
                        .isEqualTo(correlationId);
            }
        } finally {
            lifecycle.stop();
        }
    }

    private static byte[] request(int correlationId) {
        ByteBuffer bytes = RequestUtils.serialize(
                new RequestHeader(ApiKeys.PRODUCE, VERSION, "test", correlationId).data(),
                (short) 1,
                new ProduceRequestData().setAcks((short) 1),
                VERSION);
        return ByteBuffer.allocate(Integer.BYTES + bytes.remaining())
                .putInt(bytes.remaining())
                .put(bytes)
                .array();
    }
}
