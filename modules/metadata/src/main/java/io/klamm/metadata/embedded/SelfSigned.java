package io.klamm.metadata.embedded;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.HexFormat;

/** Writes the smallest X.509 certificate that TLS takes (RFC 5280, version 1), since the JDK has no API for it. */
final class SelfSigned {
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int OBJECT_ID = 0x06;
    private static final int UTF8_STRING = 0x0c;
    private static final int UTC_TIME = 0x17;
    private static final int GENERALIZED_TIME = 0x18;
    private static final int SEQUENCE = 0x30;
    private static final int SET = 0x31;
    private static final String COMMON_NAME = "550403";
    private static final String ECDSA_WITH_SHA256 = "2a8648ce3d040302";

    private SelfSigned() {}

    /** {@code keys} are on an elliptic curve. The certificate never expires. */
    static Certificate of(KeyPair keys, String commonName) throws GeneralSecurityException {
        byte[] algorithm = der(SEQUENCE, objectId(ECDSA_WITH_SHA256));
        byte[] name = der(SEQUENCE, der(SET, der(SEQUENCE, objectId(COMMON_NAME), text(UTF8_STRING, commonName))));
        byte[] validity = der(SEQUENCE, text(UTC_TIME, "700101000000Z"), text(GENERALIZED_TIME, "99991231235959Z"));
        byte[] serial = der(INTEGER, new byte[] {1});
        byte[] body = der(
                SEQUENCE,
                serial,
                algorithm,
                name,
                validity,
                name,
                keys.getPublic().getEncoded());

        Signature signer = Signature.getInstance("SHA256withECDSA");
        signer.initSign(keys.getPrivate());
        signer.update(body);
        byte[] noUnusedBits = {0};
        byte[] whole = der(SEQUENCE, body, algorithm, der(BIT_STRING, noUnusedBits, signer.sign()));
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(whole));
    }

    private static byte[] objectId(String hex) {
        return der(OBJECT_ID, HexFormat.of().parseHex(hex));
    }

    private static byte[] text(int tag, String text) {
        return der(tag, text.getBytes(US_ASCII));
    }

    /** For contents below 64 KiB. */
    private static byte[] der(int tag, byte[]... parts) {
        byte[] content = Bytes.concat(parts);
        int size = content.length;
        byte[] length;
        if (size < 0x80) {
            length = new byte[] {(byte) size};
        } else if (size < 0x100) {
            length = new byte[] {(byte) 0x81, (byte) size};
        } else {
            length = new byte[] {(byte) 0x82, (byte) (size >> 8), (byte) size};
        }
        return Bytes.concat(new byte[] {(byte) tag}, length, content);
    }
}
