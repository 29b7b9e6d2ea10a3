package io.klamm.config.check;

import static io.klamm.config.key.ListenerKeys.ADVERTISED_LISTENERS;
import static io.klamm.config.key.ListenerKeys.INTER_BROKER_LISTENER_NAME;
import static io.klamm.config.key.ListenerKeys.LISTENERS;
import static io.klamm.config.key.ListenerKeys.LISTENER_SECURITY_PROTOCOL_MAP;
import static io.klamm.config.key.ListenerKeys.SECURITY_INTER_BROKER_PROTOCOL;

import com.google.common.collect.Multimaps;
import io.klamm.config.key.ClientListeners;
import io.klamm.config.key.ConfigKey;
import io.klamm.config.key.SaslKeys;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Settings;
import io.klamm.config.value.Address;
import io.klamm.config.value.Formats;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.kafka.common.security.auth.SecurityProtocol;

/** The rules that tie the listener keys together. */
public final class ListenerChecks {
    private final Settings settings;
    private final Rules rules;

    private ListenerChecks(Settings settings, Findings findings) {
        this.settings = settings;
        rules = new Rules(settings, findings);
    }

    public static void run(Settings settings, Findings findings) {
        ListenerChecks checks = new ListenerChecks(settings, findings);
        checks.rules.check(() -> checks.names(LISTENERS));
        checks.rules.check(checks::ports);
        checks.rules.check(checks::advertised);
        checks.rules.check(checks::betweenBrokers);
    }

    private void names(ConfigKey<List<String>> key) {
        Set<String> mapped = protocols().keySet();
        Set<String> seen = new HashSet<>();
        for (Address address : ClientListeners.of(key, settings)) {
            if (!seen.add(address.name())) {
                rules.error(
                        rules.mention(key) + "; it has the name " + address.name()
                                + " twice, and each listener needs its own",
                        key);
            }
            if (!mapped.contains(address.name())) {
                rules.error(
                        rules.mention(key) + "; listener.security.protocol.map has no protocol for " + address.name()
                                + ", only for " + String.join(", ", new TreeSet<>(mapped)),
                        key,
                        LISTENER_SECURITY_PROTOCOL_MAP);
            }
        }
        if (seen.isEmpty()) {
            rules.error(
                    rules.mention(key) + "; it leaves no listener for clients beside controller.listener.names", key);
        }
    }

    /** Only an IPv4 and an IPv6 address may share a port. */
    private void ports() {
        Multimaps.index(settings.get(LISTENERS).stream().map(Address::parse).toList(), Address::port)
                .asMap()
                .forEach((port, sharing) -> {
                    boolean twoFamilies = sharing.size() == 2
                            && sharing.stream().allMatch(Address::isIpAddress)
                            && sharing.stream()
                                            .filter(address -> address.host().contains(":"))
                                            .count()
                                    == 1;
                    if (port != 0 && sharing.size() > 1 && !twoFamilies) {
                        rules.error(
                                rules.mention(LISTENERS) + "; it has the port " + port
                                        + " twice, and each listener needs its own",
                                LISTENERS);
                    }
                });
    }

    private void advertised() {
        if (settings.isSet(ADVERTISED_LISTENERS)) {
            names(ADVERTISED_LISTENERS);
        }
        Set<String> bound = namesIn(LISTENERS);
        Set<String> dialled = new HashSet<>();
        for (Address address : ClientListeners.of(ADVERTISED_LISTENERS, settings)) {
            String mention = rules.mention(ADVERTISED_LISTENERS)
                    + (settings.isSet(ADVERTISED_LISTENERS) ? "" : ", since it is not set");
            if (address.isWildcard()) {
                rules.error(
                        mention + "; no client can dial " + address.host() + ", so give it this host's name or address",
                        ADVERTISED_LISTENERS);
            }
            if (!bound.contains(address.name())) {
                rules.error(
                        mention + "; " + address.name() + " is not among the names in listeners, which are "
                                + String.join(", ", bound),
                        ADVERTISED_LISTENERS);
            }
            if (settings.isSet(ADVERTISED_LISTENERS)
                    && address.port() != 0
                    && !dialled.add(address.host() + ":" + address.port())) {
                rules.error(
                        mention + "; it has the address " + address.host() + ":" + address.port()
                                + " twice, and clients can reach only one listener there",
                        ADVERTISED_LISTENERS);
            }
        }
    }

    private void betweenBrokers() {
        if (settings.isSet(INTER_BROKER_LISTENER_NAME) && settings.isSet(SECURITY_INTER_BROKER_PROTOCOL)) {
            rules.error(
                    "inter.broker.listener.name and security.inter.broker.protocol are both set; keep one",
                    SECURITY_INTER_BROKER_PROTOCOL);
            return;
        }
        String name = settings.get(INTER_BROKER_LISTENER_NAME).toUpperCase(Locale.ROOT);
        Set<String> advertised = namesIn(ADVERTISED_LISTENERS);
        if (!advertised.contains(name)) {
            if (!advertised.isEmpty() && protocols().keySet().containsAll(advertised)) {
                rules.error(
                        rules.mention(INTER_BROKER_LISTENER_NAME)
                                + "; it must be one of the names in advertised.listeners, which are "
                                + String.join(", ", advertised),
                        INTER_BROKER_LISTENER_NAME,
                        ADVERTISED_LISTENERS);
            }
            return;
        }
        SecurityProtocol protocol = protocols().get(name);
        List<String> enabled = settings.findForListener(name, SaslKeys.SASL_ENABLED_MECHANISMS)
                .orElseGet(() -> settings.get(SaslKeys.SASL_ENABLED_MECHANISMS));
        if ((protocol == SecurityProtocol.SASL_PLAINTEXT || protocol == SecurityProtocol.SASL_SSL)
                && !enabled.contains(settings.get(SaslKeys.SASL_MECHANISM_INTER_BROKER_PROTOCOL))) {
            rules.error(
                    rules.mention(SaslKeys.SASL_MECHANISM_INTER_BROKER_PROTOCOL)
                            + "; it must be one of sasl.enabled.mechanisms, which are " + String.join(", ", enabled),
                    SaslKeys.SASL_MECHANISM_INTER_BROKER_PROTOCOL,
                    SaslKeys.SASL_ENABLED_MECHANISMS,
                    INTER_BROKER_LISTENER_NAME);
        }
    }

    private Set<String> namesIn(ConfigKey<List<String>> key) {
        return ClientListeners.of(key, settings).stream()
                .map(Address::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Map<String, SecurityProtocol> protocols() {
        return Formats.protocols(settings.get(LISTENER_SECURITY_PROTOCOL_MAP));
    }
}
