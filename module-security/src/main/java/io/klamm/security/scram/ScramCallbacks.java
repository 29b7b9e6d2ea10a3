package io.klamm.security.scram;

import io.klamm.metadata.mirror.Mirrors;
import io.klamm.security.token.Tokens;
import jakarta.inject.Inject;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.scram.ScramCredential;
import org.apache.kafka.common.security.scram.ScramCredentialCallback;
import org.apache.kafka.common.security.scram.internals.ScramFormatter;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.apache.kafka.common.security.token.delegation.internals.DelegationTokenCredentialCallback;

/** Gives a SCRAM exchange the credential of a user, or of a delegation token. Several threads use it at once. */
public final class ScramCallbacks implements AuthenticateCallbackHandler {
    /** Makes one for each mechanism. */
    public record Factory(Mirrors mirrors, Tokens tokens) {
        @Inject
        public Factory {}

        public ScramCallbacks of(ScramMechanism mechanism) {
            return new ScramCallbacks(mechanism, this);
        }
    }

    private final ScramMechanism mechanism;
    private final Factory sources;

    private ScramCallbacks(ScramMechanism mechanism, Factory sources) {
        this.mechanism = mechanism;
        this.sources = sources;
    }

    @Override
    public void configure(
            Map<String, ?> configs, String saslMechanism, List<AppConfigurationEntry> jaasConfigEntries) {}

    @Override
    public void handle(javax.security.auth.callback.Callback[] callbacks) throws UnsupportedCallbackException {
        String name = "";
        for (javax.security.auth.callback.Callback callback : callbacks) {
            if (callback instanceof NameCallback named) {
                name = named.getDefaultName();
            } else if (callback instanceof DelegationTokenCredentialCallback asked) {
                sources.tokens().inForce(name).ifPresent(token -> {
                    asked.scramCredential(credentialOf(mechanism, token.hmacAsBase64String()));
                    asked.tokenOwner(token.tokenInfo().owner().getName());
                    asked.tokenExpiryTimestamp(token.tokenInfo().expiryTimestamp());
                });
            } else if (callback instanceof ScramCredentialCallback asked) {
                asked.scramCredential(new Users(sources.mirrors().latest())
                        .credentialsOf(name)
                        .get(mechanism));
            } else {
                throw new UnsupportedCallbackException(callback);
            }
        }
    }

    @Override
    public void close() {}

    /** With a new salt. */
    static ScramCredential credentialOf(ScramMechanism mechanism, String password) {
        return formatterOf(mechanism).generateCredential(password, mechanism.minIterations());
    }

    static ScramFormatter formatterOf(ScramMechanism mechanism) {
        try {
            return new ScramFormatter(mechanism);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("This JDK lacks what " + mechanism.mechanismName() + " needs", e);
        }
    }
}
