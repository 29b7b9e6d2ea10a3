package io.klamm.console.visit;

import static java.util.Comparator.comparing;

import com.google.common.base.Splitter;
import io.klamm.config.BrokerConfig;
import io.klamm.config.Listener;
import io.klamm.config.NetworkConfig;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/**
 * The listener through which the console asks, and what that demands of a visitor.
 *
 * @param mechanisms the strongest first; none if no login is needed
 */
public record Entrance(Listener listener, List<String> mechanisms) {
    static final String PLAIN = "PLAIN";

    private static final List<String> WITH_PASSWORDS = List.of("SCRAM-SHA-512", "SCRAM-SHA-256", PLAIN);
    private static final String CLIENT_AUTH = "ssl.client.auth";

    /**
     * Chooses among the listeners.
     *
     * @throws Refusal if the broker guards its data, and no listener can tell who a visitor is
     */
    public static Entrance of(BrokerConfig config) {
        Map<String, String> texts = config.originals();
        NetworkConfig network = config.network();
        Optional<String> named = config.console().listenerName();
        boolean guarded = config.security().authorizes()
                || network.listeners().stream()
                        .anyMatch(each ->
                                usesSasl(each) || !clientAuth(each, texts).equals("none"));
        return network.listeners().stream()
                .filter(each -> named.orElse(each.name()).equals(each.name()))
                .filter(each -> network.advertisedListeners().stream()
                        .anyMatch(shown -> shown.name().equals(each.name())))
                .filter(each -> !clientAuth(each, texts).equals("required"))
                .map(each -> new Entrance(each, mechanismsOf(each, texts, named.isPresent())))
                .filter(entrance -> !guarded || entrance.needsLogin())
                .min(comparing((Entrance each) -> each.listener.name().equals(network.interBrokerListenerName()))
                        .thenComparing(each -> each.usesTls() != guarded))
                .orElseThrow(() -> new Refusal(403, whyClosed(guarded, named)));
    }

    private static String whyClosed(boolean guarded, Optional<String> named) {
        String lack = named.map(name -> "klamm.console.listener.name is " + name + ", which is no")
                .orElse("It has no");
        if (!guarded) {
            return "The console is closed. " + lack + " advertised listener.";
        }
        return "This broker has authentication or an authorizer, so the console needs a login, and none is possible. "
                + lack + " advertised listener that takes SCRAM or PLAIN without a client certificate."
                + (named.isPresent()
                        ? ""
                        : " PLAIN without TLS counts only on loopback, or on the listener that klamm.console.listener.name names.");
    }

    public boolean needsLogin() {
        return !mechanisms.isEmpty();
    }

    boolean usesTls() {
        return listener.protocol() == SecurityProtocol.SSL || listener.protocol() == SecurityProtocol.SASL_SSL;
    }

    /** What is set for this listener, or else for all. */
    static Optional<String> setting(Listener listener, String key, Map<String, String> texts) {
        return ownSetting(listener, key, texts).or(() -> Optional.ofNullable(texts.get(key)));
    }

    private static Optional<String> ownSetting(Listener listener, String key, Map<String, String> texts) {
        return Optional.ofNullable(
                texts.get(ListenerName.normalised(listener.name()).configPrefix() + key));
    }

    private static boolean usesSasl(Listener listener) {
        return listener.protocol() == SecurityProtocol.SASL_PLAINTEXT
                || listener.protocol() == SecurityProtocol.SASL_SSL;
    }

    private static String clientAuth(Listener listener, Map<String, String> texts) {
        Optional<String> text = switch (listener.protocol()) {
            case SSL -> setting(listener, CLIENT_AUTH, texts);
            case SASL_SSL -> ownSetting(listener, CLIENT_AUTH, texts);
            case PLAINTEXT, SASL_PLAINTEXT -> Optional.empty();
        };
        return text.orElse("none").strip().toLowerCase(Locale.ROOT);
    }

    private static List<String> mechanismsOf(Listener listener, Map<String, String> texts, boolean chosenByOperator) {
        List<String> enabled = Splitter.on(',')
                .trimResults()
                .splitToList(
                        usesSasl(listener)
                                ? setting(listener, "sasl.enabled.mechanisms", texts)
                                        .orElse("")
                                : "");
        boolean mayBePlain = chosenByOperator
                || listener.protocol() == SecurityProtocol.SASL_SSL
                || Gate.isLoopback(listener.host());
        return WITH_PASSWORDS.stream()
                .filter(mechanism -> enabled.contains(mechanism) && (mayBePlain || !mechanism.equals(PLAIN)))
                .toList();
    }
}
