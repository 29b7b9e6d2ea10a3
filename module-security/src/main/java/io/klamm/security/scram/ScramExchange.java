package io.klamm.security.scram;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.security.InvalidKeyException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.security.authenticator.SaslInternalConfigs;
import org.apache.kafka.common.security.scram.ScramCredential;
import org.apache.kafka.common.security.scram.ScramCredentialCallback;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.apache.kafka.common.security.scram.internals.ScramFormatter;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.apache.kafka.common.security.token.delegation.internals.DelegationTokenCredentialCallback;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of RFC 5802. The one in {@code kafka-clients} 4 turns away librdkafka before 2.6.1, which repeats
 * its own nonce in front of the whole one. One thread uses it at a time.
 */
public final class ScramExchange implements SaslServer {
    private static final int MAX_MESSAGE_BYTES = 16 << 10;
    private static final Pattern FIRST = Pattern.compile(
            "(?<header>[ny],(?:a=(?<actsAs>[^,]+))?,)(?<bare>n=(?<name>[^,]+),r=(?<nonce>[^,]+)(?<extensions>,.*)?)");
    private static final Pattern LAST =
            Pattern.compile("(?<signed>c=(?<header>[^,]+),r=(?<nonce>[^,]+)(?:,.*)?),p=(?<proof>[A-Za-z0-9+/=]+)");

    /** What the first two messages settle. */
    private record Opening(
            String header,
            String clientNonce,
            String nonce,
            String transcript,
            ScramCredential credential,
            String user,
            @Nullable Long tokenEndsMs) {}

    private final ScramMechanism mechanism;
    private final ScramFormatter hashes;
    private final CallbackHandler credentials;
    private @Nullable Opening opening;
    private @Nullable Opening proven;

    public ScramExchange(ScramMechanism mechanism, CallbackHandler credentials) {
        this.mechanism = mechanism;
        this.credentials = credentials;
        hashes = ScramCallbacks.formatterOf(mechanism);
    }

    @Override
    public byte[] evaluateResponse(byte[] response) throws SaslException {
        if (response.length > MAX_MESSAGE_BYTES) {
            throw new SaslException("The message is too long");
        }
        String message = new String(response, UTF_8);
        try {
            return (opening == null ? challenge(parse(FIRST, message)) : verify(opening, parse(LAST, message)))
                    .getBytes(UTF_8);
        } catch (IOException | UnsupportedCallbackException | InvalidKeyException | IllegalArgumentException e) {
            throw new SaslException("The SCRAM exchange failed", e);
        }
    }

    private String challenge(Matcher first) throws IOException, UnsupportedCallbackException {
        String name = ScramFormatter.username(first.group("name"));
        boolean byToken =
                (first.group("extensions") + ",").contains("," + ScramLoginModule.TOKEN_AUTH_CONFIG + "=true,");
        DelegationTokenCredentialCallback token = new DelegationTokenCredentialCallback();
        ScramCredentialCallback asked = byToken ? token : new ScramCredentialCallback();
        credentials.handle(new Callback[] {new NameCallback("username", name), asked});
        ScramCredential credential = asked.scramCredential();
        if (credential == null || credential.iterations() < mechanism.minIterations()) {
            throw new SaslException("There is no such credential");
        }
        if (first.group("actsAs") != null
                && !ScramFormatter.username(first.group("actsAs")).equals(name)) {
            throw new SaslAuthenticationException("Authentication failed: a user cannot act as another");
        }
        String nonce = first.group("nonce") + hashes.secureRandomString();
        String reply = "r=" + nonce + ",s=" + base64(credential.salt()) + ",i=" + credential.iterations();
        opening = new Opening(
                first.group("header"),
                first.group("nonce"),
                nonce,
                first.group("bare") + "," + reply,
                credential,
                byToken ? requireNonNull(token.tokenOwner()) : name,
                byToken ? requireNonNull(token.tokenExpiryTimestamp()) : null);
        return reply;
    }

    private String verify(Opening opened, Matcher last) throws SaslException, InvalidKeyException {
        String nonce = last.group("nonce");
        if (!last.group("header").equals(base64(opened.header().getBytes(UTF_8)))
                || !(nonce.equals(opened.nonce()) || nonce.equals(opened.clientNonce() + opened.nonce()))) {
            throw new SaslException("The message belongs to another exchange");
        }
        byte[] transcript = (opened.transcript() + "," + last.group("signed")).getBytes(UTF_8);
        byte[] storedKey = opened.credential().storedKey();
        byte[] clientKey = ScramFormatter.xor(
                hashes.hmac(storedKey, transcript), Base64.getDecoder().decode(last.group("proof")));
        if (!MessageDigest.isEqual(hashes.hash(clientKey), storedKey)) {
            throw new SaslException("The proof is wrong");
        }
        proven = opened;
        return "v=" + base64(hashes.hmac(opened.credential().serverKey(), transcript));
    }

    private static Matcher parse(Pattern grammar, String message) throws SaslException {
        Matcher parts = grammar.matcher(message);
        if (!parts.matches()) {
            throw new SaslException("The message is malformed");
        }
        return parts;
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    @Override
    public String getMechanismName() {
        return mechanism.mechanismName();
    }

    @Override
    public boolean isComplete() {
        return proven != null;
    }

    @Override
    public String getAuthorizationID() {
        return requireNonNull(proven, "The exchange is complete").user();
    }

    @Override
    public @Nullable Object getNegotiatedProperty(String name) {
        Long tokenEndsMs = requireNonNull(proven, "The exchange is complete").tokenEndsMs();
        if (name.equals(ScramLoginModule.TOKEN_AUTH_CONFIG)) {
            return Boolean.toString(tokenEndsMs != null);
        }
        return name.equals(SaslInternalConfigs.CREDENTIAL_LIFETIME_MS_SASL_NEGOTIATED_PROPERTY_KEY)
                ? tokenEndsMs
                : null;
    }

    @Override
    public byte[] unwrap(byte[] incoming, int offset, int length) {
        throw new IllegalStateException("SCRAM has no security layer");
    }

    @Override
    public byte[] wrap(byte[] outgoing, int offset, int length) {
        throw new IllegalStateException("SCRAM has no security layer");
    }

    @Override
    public void dispose() {
        opening = null;
        proven = null;
    }
}
