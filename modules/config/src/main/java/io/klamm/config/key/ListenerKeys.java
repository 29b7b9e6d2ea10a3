package io.klamm.config.key;

import io.klamm.config.value.Formats;
import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;
import java.util.List;

/** Where the broker listens, and what it tells others to dial. */
public final class ListenerKeys {
    public static final ConfigKey<String> ADVERTISED_HOST_NAME = ConfigKey.named("advertised.host.name", Types.text())
            .shaped(Formats.HOST)
            .succeededBy("advertised.listeners")
            .describedAs("Host that clients are told to dial when neither listener list is given.");

    public static final ConfigKey<List<String>> ADVERTISED_LISTENERS = ConfigKey.named(
                    "advertised.listeners", Types.textList())
            .shaped(Formats.LISTENERS)
            .derivedFrom(
                    List.of("advertised.host.name", "advertised.port", "listeners", "host.name", "port"),
                    Fallbacks::advertisedListeners)
            .changeable(UpdateMode.PER_BROKER)
            .describedAs("Addresses that Metadata replies and the broker's registration hand out.");

    public static final ConfigKey<Integer> PORT = ConfigKey.named("port", Types.int32(Unit.NONE))
            .defaultsTo(9092)
            .between(0, 65_535)
            .succeededBy("listeners")
            .describedAs("Port to bind when listeners is not given.");

    public static final ConfigKey<Integer> ADVERTISED_PORT = ConfigKey.named("advertised.port", Types.int32(Unit.NONE))
            .between(0, 65_535)
            .fallsBackTo(PORT)
            .succeededBy("advertised.listeners")
            .describedAs("Port that clients are told to dial when neither listener list is given.");

    public static final ConfigKey<String> CONTROL_PLANE_LISTENER_NAME = ConfigKey.named(
                    "control.plane.listener.name", Types.text())
            .withoutEffect("the controller sends brokers no commands")
            .describedAs("Listener kept for the controller's requests.");

    public static final ConfigKey<List<String>> CONTROLLER_LISTENER_NAMES = ConfigKey.named(
                    "controller.listener.names", Types.list())
            .describedAs(
                    "Entries of listeners that belong to the metadata quorum, which the broker does not open for clients.");

    public static final ConfigKey<String> HOST_NAME = ConfigKey.named("host.name", Types.text())
            .shaped(Formats.HOST)
            .defaultsTo("")
            .succeededBy("listeners")
            .describedAs("Interface to bind when listeners is not given.");

    public static final ConfigKey<String> INTER_BROKER_LISTENER_NAME = ConfigKey.named(
                    "inter.broker.listener.name", Types.text())
            .derivedFrom(
                    List.of("security.inter.broker.protocol"),
                    values -> values.get(ListenerKeys.SECURITY_INTER_BROKER_PROTOCOL))
            .describedAs("Listener that brokers dial to reach each other.");

    public static final ConfigKey<List<String>> LISTENER_SECURITY_PROTOCOL_MAP = ConfigKey.named(
                    "listener.security.protocol.map", Types.textList())
            .shaped(Formats.PROTOCOL_MAP)
            .defaultsTo(List.of("PLAINTEXT:PLAINTEXT", "SSL:SSL", "SASL_PLAINTEXT:SASL_PLAINTEXT", "SASL_SSL:SASL_SSL"))
            .changeable(UpdateMode.PER_BROKER)
            .describedAs("Says whether each listener name speaks plain, TLS, SASL or both.");

    public static final ConfigKey<List<String>> LISTENERS = ConfigKey.named("listeners", Types.textList())
            .shaped(Formats.LISTENERS)
            .defaultsTo(List.of("PLAINTEXT://:9092"))
            .derivedFrom(List.of("host.name", "port"), Fallbacks::listeners)
            .changeable(UpdateMode.PER_BROKER)
            .describedAs("Sockets that the broker opens.");

    public static final ConfigKey<String> SECURITY_INTER_BROKER_PROTOCOL = ConfigKey.named(
                    "security.inter.broker.protocol", Types.oneOf("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"))
            .defaultsTo("PLAINTEXT")
            .describedAs("Picks the listener between brokers by its protocol.");

    private ListenerKeys() {}
}
