package io.klamm.config.key;

import io.klamm.config.value.JaasEntry;
import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;
import java.util.List;
import org.apache.kafka.common.config.types.Password;

/** SASL logins. */
public final class SaslKeys {
    public static final ConfigKey<String> SASL_CLIENT_CALLBACK_HANDLER_CLASS = ConfigKey.named(
                    "sasl.client.callback.handler.class", Types.className())
            .perListener()
            .describedAs("Plug-in that supplies credentials when a broker logs in to another.");

    public static final ConfigKey<List<String>> SASL_ENABLED_MECHANISMS = ConfigKey.named(
                    "sasl.enabled.mechanisms", Types.list())
            .defaultsTo(List.of("GSSAPI"))
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Mechanisms offered in the SASL handshake; others get UNSUPPORTED_SASL_MECHANISM.");

    public static final ConfigKey<Password> SASL_JAAS_CONFIG = ConfigKey.named("sasl.jaas.config", Types.secret())
            .shaped(JaasEntry.SHAPE)
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Login module and options behind a mechanism, such as PLAIN's user list.");

    public static final ConfigKey<String> SASL_KERBEROS_KINIT_CMD = ConfigKey.named(
                    "sasl.kerberos.kinit.cmd", Types.text())
            .defaultsTo("/usr/bin/kinit")
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Program run to refresh a cached Kerberos ticket.");

    public static final ConfigKey<Long> SASL_KERBEROS_MIN_TIME_BEFORE_RELOGIN = ConfigKey.named(
                    "sasl.kerberos.min.time.before.relogin", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(60_000L)
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Fewest milliseconds between two Kerberos logins.");

    public static final ConfigKey<List<String>> SASL_KERBEROS_PRINCIPAL_TO_LOCAL_RULES = ConfigKey.named(
                    "sasl.kerberos.principal.to.local.rules", Types.list())
            .defaultsTo(List.of("DEFAULT"))
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Rewrites a Kerberos principal into a user name; the first rule that fits wins.");

    public static final ConfigKey<String> SASL_KERBEROS_SERVICE_NAME = ConfigKey.named(
                    "sasl.kerberos.service.name", Types.text())
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("First part of the Kerberos principal that brokers run under.");

    public static final ConfigKey<Double> SASL_KERBEROS_TICKET_RENEW_JITTER = ConfigKey.named(
                    "sasl.kerberos.ticket.renew.jitter", Types.real(Unit.NONE))
            .defaultsTo(0.05)
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Random share added to the moment of ticket renewal.");

    public static final ConfigKey<Double> SASL_KERBEROS_TICKET_RENEW_WINDOW_FACTOR = ConfigKey.named(
                    "sasl.kerberos.ticket.renew.window.factor", Types.real(Unit.NONE))
            .defaultsTo(0.8)
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Share of a ticket's life that passes before it is renewed.");

    public static final ConfigKey<String> SASL_LOGIN_CALLBACK_HANDLER_CLASS = ConfigKey.named(
                    "sasl.login.callback.handler.class", Types.className())
            .perListener()
            .describedAs("Plug-in that obtains the broker's own credential, such as an OAuth token.");

    public static final ConfigKey<String> SASL_LOGIN_CLASS = ConfigKey.named("sasl.login.class", Types.className())
            .perListener()
            .describedAs("Plug-in that replaces the broker's own login routine.");

    public static final ConfigKey<Integer> SASL_LOGIN_CONNECT_TIMEOUT_MS = ConfigKey.named(
                    "sasl.login.connect.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .perListener()
            .describedAs("How long to wait for a connection to the token issuer.");

    public static final ConfigKey<Integer> SASL_LOGIN_READ_TIMEOUT_MS = ConfigKey.named(
                    "sasl.login.read.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .perListener()
            .describedAs("How long to wait for the token issuer's answer.");

    public static final ConfigKey<Short> SASL_LOGIN_REFRESH_BUFFER_SECONDS = ConfigKey.named(
                    "sasl.login.refresh.buffer.seconds", Types.int16(Unit.SECONDS))
            .defaultsTo((short) 300)
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("The broker's token is replaced at least this long before it ends.");

    public static final ConfigKey<Short> SASL_LOGIN_REFRESH_MIN_PERIOD_SECONDS = ConfigKey.named(
                    "sasl.login.refresh.min.period.seconds", Types.int16(Unit.SECONDS))
            .defaultsTo((short) 60)
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("The broker's token is kept at least this long.");

    public static final ConfigKey<Double> SASL_LOGIN_REFRESH_WINDOW_FACTOR = ConfigKey.named(
                    "sasl.login.refresh.window.factor", Types.real(Unit.NONE))
            .defaultsTo(0.8)
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Share of a token's life that passes before it is replaced.");

    public static final ConfigKey<Double> SASL_LOGIN_REFRESH_WINDOW_JITTER = ConfigKey.named(
                    "sasl.login.refresh.window.jitter", Types.real(Unit.NONE))
            .defaultsTo(0.05)
            .changeable(UpdateMode.PER_BROKER)
            .perListener()
            .describedAs("Random share added to that moment.");

    public static final ConfigKey<Long> SASL_LOGIN_RETRY_BACKOFF_MAX_MS = ConfigKey.named(
                    "sasl.login.retry.backoff.max.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(10_000L)
            .perListener()
            .describedAs("Longest pause between calls to a failing token issuer.");

    public static final ConfigKey<Long> SASL_LOGIN_RETRY_BACKOFF_MS = ConfigKey.named(
                    "sasl.login.retry.backoff.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(100L)
            .perListener()
            .describedAs("First pause between calls to a failing token issuer.");

    public static final ConfigKey<String> SASL_MECHANISM_INTER_BROKER_PROTOCOL = ConfigKey.named(
                    "sasl.mechanism.inter.broker.protocol", Types.text())
            .defaultsTo("GSSAPI")
            .changeable(UpdateMode.PER_BROKER)
            .describedAs("Mechanism with which a broker logs in to another.");

    public static final ConfigKey<Integer> SASL_OAUTHBEARER_CLOCK_SKEW_SECONDS = ConfigKey.named(
                    "sasl.oauthbearer.clock.skew.seconds", Types.int32(Unit.SECONDS))
            .defaultsTo(30)
            .perListener()
            .describedAs("Slack allowed on the times in a token.");

    public static final ConfigKey<List<String>> SASL_OAUTHBEARER_EXPECTED_AUDIENCE = ConfigKey.named(
                    "sasl.oauthbearer.expected.audience", Types.list())
            .perListener()
            .describedAs("A token addressed to none of these is refused.");

    public static final ConfigKey<String> SASL_OAUTHBEARER_EXPECTED_ISSUER = ConfigKey.named(
                    "sasl.oauthbearer.expected.issuer", Types.text())
            .perListener()
            .describedAs("A token from any other issuer is refused.");

    public static final ConfigKey<Long> SASL_OAUTHBEARER_JWKS_ENDPOINT_REFRESH_MS = ConfigKey.named(
                    "sasl.oauthbearer.jwks.endpoint.refresh.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(3_600_000L)
            .perListener()
            .describedAs("How often the signing keys are read again.");

    public static final ConfigKey<Long> SASL_OAUTHBEARER_JWKS_ENDPOINT_RETRY_BACKOFF_MAX_MS = ConfigKey.named(
                    "sasl.oauthbearer.jwks.endpoint.retry.backoff.max.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(10_000L)
            .perListener()
            .describedAs("Longest pause between failed reads of the signing keys.");

    public static final ConfigKey<Long> SASL_OAUTHBEARER_JWKS_ENDPOINT_RETRY_BACKOFF_MS = ConfigKey.named(
                    "sasl.oauthbearer.jwks.endpoint.retry.backoff.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(100L)
            .perListener()
            .describedAs("First pause between failed reads of the signing keys.");

    public static final ConfigKey<String> SASL_OAUTHBEARER_JWKS_ENDPOINT_URL = ConfigKey.named(
                    "sasl.oauthbearer.jwks.endpoint.url", Types.text())
            .perListener()
            .describedAs("Where the keys that verify tokens are read from.");

    public static final ConfigKey<String> SASL_OAUTHBEARER_SCOPE_CLAIM_NAME = ConfigKey.named(
                    "sasl.oauthbearer.scope.claim.name", Types.text())
            .defaultsTo("scope")
            .perListener()
            .describedAs("Claim that is read as a token's scope.");

    public static final ConfigKey<String> SASL_OAUTHBEARER_SUB_CLAIM_NAME = ConfigKey.named(
                    "sasl.oauthbearer.sub.claim.name", Types.text())
            .defaultsTo("sub")
            .perListener()
            .describedAs("Claim that becomes the user name.");

    public static final ConfigKey<String> SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL = ConfigKey.named(
                    "sasl.oauthbearer.token.endpoint.url", Types.text())
            .perListener()
            .describedAs("Where the broker gets its own token.");

    public static final ConfigKey<String> SASL_SERVER_CALLBACK_HANDLER_CLASS = ConfigKey.named(
                    "sasl.server.callback.handler.class", Types.className())
            .perListener()
            .describedAs("Plug-in that verifies clients' credentials.");

    public static final ConfigKey<Integer> SASL_SERVER_MAX_RECEIVE_SIZE = ConfigKey.named(
                    "sasl.server.max.receive.size", Types.int32(Unit.BYTES))
            .defaultsTo(524_288)
            .perListener()
            .describedAs("A frame of more bytes before login closes the connection.");

    private SaslKeys() {}
}
