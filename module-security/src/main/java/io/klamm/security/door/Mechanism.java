package io.klamm.security.door;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import io.klamm.core.security.Doors;
import io.klamm.security.scram.ScramCallbacks;
import io.klamm.security.scram.ScramExchange;
import java.net.InetAddress;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import javax.security.auth.login.LoginException;
import javax.security.sasl.SaslClient;
import javax.security.sasl.SaslException;
import javax.security.sasl.SaslServer;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.internals.BrokerSecurityConfigs;
import org.apache.kafka.common.internals.SecurityManagerCompatibility;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.JaasContext;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.authenticator.DefaultLogin;
import org.apache.kafka.common.security.authenticator.LoginManager;
import org.apache.kafka.common.security.authenticator.SaslClientAuthenticator;
import org.apache.kafka.common.security.authenticator.SaslClientCallbackHandler;
import org.apache.kafka.common.security.authenticator.SaslServerCallbackHandler;
import org.apache.kafka.common.security.kerberos.KerberosClientCallbackHandler;
import org.apache.kafka.common.security.kerberos.KerberosLogin;
import org.apache.kafka.common.security.kerberos.KerberosName;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerToken;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.internals.OAuthBearerRefreshingLogin;
import org.apache.kafka.common.security.oauthbearer.internals.OAuthBearerSaslClientCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.internals.unsecured.OAuthBearerUnsecuredValidatorCallbackHandler;
import org.apache.kafka.common.security.plain.internals.PlainSaslServer;
import org.apache.kafka.common.security.plain.internals.PlainServerCallbackHandler;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One SASL mechanism of one listener, with the broker's own login for it. Any thread may call it. */
final class Mechanism {
    private static final Logger LOG = LoggerFactory.getLogger(Mechanism.class);

    final String name;
    final long maxReauthMs;
    private final boolean refusesAudiences;
    private final Map<String, Object> values;
    private final JaasContext jaas;
    private final LoginManager login;
    private final SaslFactories factories;
    private final AuthenticateCallbackHandler verifier;
    private final Supplier<AuthenticateCallbackHandler> prover;

    Mechanism(String name, DoorSettings settings, ScramCallbacks.Factory scram) throws LoginException {
        this.name = name;
        values = settings.values(name);
        maxReauthMs = (Long) requireNonNull(values.get(BrokerSecurityConfigs.CONNECTIONS_MAX_REAUTH_MS_CONFIG));

        JwksValidator.substituteIn(values);
        refusesAudiences = isOAuth() && OAuthSettings.waiveUnsetClaims(values);
        jaas = JaasContext.loadServerContext(
                ListenerName.normalised(settings.listener().name()), name, values);
        verifier = configured(
                BrokerSecurityConfigs.SASL_SERVER_CALLBACK_HANDLER_CLASS_CONFIG,
                () -> builtInVerifier(settings, scram));
        prover = Suppliers.memoize(
                () -> configured(SaslConfigs.SASL_CLIENT_CALLBACK_HANDLER_CLASS, this::builtInProver));
        try {
            login = LoginManager.acquireLoginManager(
                    jaas,
                    name,
                    isKerberos()
                            ? KerberosLogin.class
                            : isOAuth() ? OAuthBearerRefreshingLogin.class : DefaultLogin.class,
                    values);
        } catch (LoginException | RuntimeException e) {
            verifier.close();
            throw e;
        }
        factories = SaslFactories.of(name, values);
    }

    boolean isKerberos() {
        return name.equals(SaslConfigs.GSSAPI_MECHANISM);
    }

    private boolean isOAuth() {
        return name.equals(OAuthBearerLoginModule.OAUTHBEARER_MECHANISM);
    }

    /** Whether a finished exchange showed a token that was issued for some other service. */
    boolean isMisdirected(SaslServer exchange) {
        return refusesAudiences
                && exchange.getNegotiatedProperty(name + ".token") instanceof OAuthBearerToken token
                && OAuthSettings.namesAudience(token);
    }

    /** It may block. */
    SaslServer newServer(InetAddress client) throws SaslException {
        if (ScramMechanism.isScram(name)) {
            return new ScramExchange(ScramMechanism.forMechanismName(name), verifier);
        }
        KerberosName service = isKerberos() ? KerberosName.parse(ownPrincipal()) : null;
        SaslServer server = asBroker(() -> factories.newServer(
                service == null ? "kafka" : service.serviceName(),
                service == null ? client.getHostAddress() : service.hostName(),
                verifier));
        if (server == null) {
            throw new SaslException("No provider serves the mechanism " + name);
        }
        return server;
    }

    Doors.OwnLogin loginTowards(String host) throws SaslException {
        SaslClient client = asBroker(() ->
                factories.newClient(isKerberos() ? ownPrincipal() : null, login.serviceName(), host, prover.get()));
        if (client == null) {
            throw new SaslException("No provider serves the mechanism " + name);
        }
        return new Doors.OwnLogin() {
            @Override
            public String mechanism() {
                return name;
            }

            @Override
            public byte @Nullable [] answer(byte @Nullable [] challenge) throws SaslException {
                if (client.isComplete() || (challenge == null && !client.hasInitialResponse())) {
                    return client.isComplete() ? null : new byte[0];
                }
                byte[] token = asBroker(() -> client.evaluateChallenge(requireNonNullElse(challenge, new byte[0])));
                return token != null || client.isComplete() ? token : new byte[0];
            }
        };
    }

    void close() {
        verifier.close();
        login.release();
    }

    private <T> @Nullable T asBroker(Callable<T> work) throws SaslException {
        try {
            return SecurityManagerCompatibility.get().callAs(login.subject(), work);
        } catch (CompletionException e) {
            throw e.getCause() instanceof SaslException cause
                    ? cause
                    : new SaslException("The mechanism " + name + " failed", e.getCause());
        }
    }

    private String ownPrincipal() {
        return SaslClientAuthenticator.firstPrincipal(login.subject());
    }

    private AuthenticateCallbackHandler configured(String key, Supplier<AuthenticateCallbackHandler> builtIn) {
        AuthenticateCallbackHandler handler = values.get(key) instanceof Class<?> chosen
                ? Utils.newInstance(chosen.asSubclass(AuthenticateCallbackHandler.class))
                : builtIn.get();
        handler.configure(values, name, jaas.configurationEntries());
        return handler;
    }

    private AuthenticateCallbackHandler builtInVerifier(DoorSettings settings, ScramCallbacks.Factory scram) {
        if (name.equals(PlainSaslServer.PLAIN_MECHANISM)) {
            return new PlainServerCallbackHandler();
        }
        if (ScramMechanism.isScram(name)) {
            return scram.of(ScramMechanism.forMechanismName(name));
        }
        if (!isOAuth()) {
            return new SaslServerCallbackHandler();
        }
        if (values.get(SaslConfigs.SASL_OAUTHBEARER_JWKS_ENDPOINT_URL) != null) {
            return new OAuthBearerValidatorCallbackHandler();
        }
        LOG.warn(
                "Listener {} takes unsigned OAUTHBEARER tokens, which anyone can make; set sasl.oauthbearer.jwks.endpoint.url",
                settings.listener().name());
        return new OAuthBearerUnsecuredValidatorCallbackHandler();
    }

    private AuthenticateCallbackHandler builtInProver() {
        return isKerberos()
                ? new KerberosClientCallbackHandler()
                : isOAuth() ? new OAuthBearerSaslClientCallbackHandler() : new SaslClientCallbackHandler();
    }
}
