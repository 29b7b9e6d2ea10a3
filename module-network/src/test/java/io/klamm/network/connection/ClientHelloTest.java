package io.klamm.network.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.klamm.seeds.Seeds;
import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.junit.jupiter.api.Test;

class ClientHelloTest {
    @Test
    void onlyAHelloThatOffersTls13Suits() throws Exception {
        assertThat(ClientHello.suitsNativeEngine(hello("TLSv1.3"))).isTrue();
        assertThat(ClientHello.suitsNativeEngine(hello("TLSv1.2", "TLSv1.3"))).isTrue();
        assertThat(ClientHello.suitsNativeEngine(hello("TLSv1.2"))).isFalse();
    }

    @Test
    void noPartOfAHelloSuits() throws Exception {
        ByteBuffer whole = hello("TLSv1.3");

        assertThat(IntStream.range(0, whole.limit()))
                .noneMatch(size -> ClientHello.suitsNativeEngine(whole.slice(0, size)));
    }

    @Test
    void damagedHellosGetAnAnswer() throws Exception {
        ByteBuffer whole = hello("TLSv1.3");

        Seeds.forEach(2_000, random -> {
            ByteBuffer damaged = ByteBuffer.allocate(whole.limit()).put(0, whole, 0, whole.limit());
            for (int left = 1 + random.nextInt(8); left > 0; left--) {
                damaged.put(random.nextInt(damaged.limit()), (byte) random.nextInt());
            }
            assertThatNoException().isThrownBy(() -> ClientHello.suitsNativeEngine(damaged));
        });
    }

    private static ByteBuffer hello(String... versions) throws Exception {
        SSLEngine client = SSLContext.getDefault().createSSLEngine();
        client.setUseClientMode(true);
        client.setEnabledProtocols(versions);
        ByteBuffer first = ByteBuffer.allocate(client.getSession().getPacketBufferSize());
        client.wrap(ByteBuffer.allocate(0), first);
        return first.flip();
    }
}
