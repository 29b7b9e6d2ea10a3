package io.klamm.network.connection;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Set;

/** A look at the first message of a TLS client (RFC 8446, section 4.1.2). The engine still reads and checks all of it. */
final class ClientHello {
    private static final byte HANDSHAKE_RECORD = 22;
    private static final byte CLIENT_HELLO = 1;
    private static final int RANDOM_BYTES = 32;

    private static final int SUPPORTED_GROUPS = 10;
    private static final int SUPPORTED_VERSIONS = 43;

    private static final Set<Integer> TLS_1_3 = Set.of(0x0304);

    /** AES-128-GCM, AES-256-GCM and ChaCha20-Poly1305. */
    private static final Set<Integer> SUITES = Set.of(0x1301, 0x1302, 0x1303);

    /** P-256, P-384 and X25519. */
    private static final Set<Integer> GROUPS = Set.of(23, 24, 29);

    private ClientHello() {}

    /** Whether {@code first} holds a whole hello that offers TLS 1.3, with a suite and a group that BoringSSL has. */
    static boolean suitsNativeEngine(ByteBuffer first) {
        try {
            if (first.get() != HANDSHAKE_RECORD) {
                return false;
            }
            take(first, Short.BYTES);
            ByteBuffer hello = take(first, first.getChar());
            if (hello.get() != CLIENT_HELLO) {
                return false;
            }
            // Its length, the old version, the random bytes, and the session's id.
            take(hello, 3 + Short.BYTES + RANDOM_BYTES);
            shortVector(hello);
            boolean suite = offers(longVector(hello), SUITES);
            shortVector(hello);
            return suite && extensionsSuit(longVector(hello));
        } catch (BufferUnderflowException partial) {
            return false;
        }
    }

    private static boolean extensionsSuit(ByteBuffer extensions) {
        boolean version = false;
        boolean group = false;
        while (extensions.hasRemaining()) {
            int type = extensions.getChar();
            ByteBuffer body = longVector(extensions);
            version |= type == SUPPORTED_VERSIONS && offers(shortVector(body), TLS_1_3);
            group |= type == SUPPORTED_GROUPS && offers(longVector(body), GROUPS);
        }
        return version && group;
    }

    private static boolean offers(ByteBuffer codes, Set<Integer> wanted) {
        return codes.asCharBuffer().chars().anyMatch(wanted::contains);
    }

    private static ByteBuffer shortVector(ByteBuffer in) {
        return take(in, Byte.toUnsignedInt(in.get()));
    }

    private static ByteBuffer longVector(ByteBuffer in) {
        return take(in, in.getChar());
    }

    private static ByteBuffer take(ByteBuffer in, int sizeBytes) {
        if (sizeBytes > in.remaining()) {
            throw new BufferUnderflowException();
        }
        ByteBuffer taken = in.slice(in.position(), sizeBytes);
        in.position(in.position() + sizeBytes);
        return taken;
    }
}
