package io.klamm.quota.rule;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import io.klamm.metadata.znode.Znodes;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.internals.Sanitizer;
import org.jspecify.annotations.Nullable;

/** Whom a quota is set for: a user, a client id, the two together, or an address. What it does not name is null. */
public record Entity(
        @Nullable Name user,
        @Nullable Name client,
        @Nullable Name address) {
    private static final String CLIENTS_STEP = "clients";

    /** Without a text, it is the default. */
    public record Name(@Nullable String text) {
        public static final Name DEFAULT = new Name(null);
    }

    static Entity ofAddress(Name address) {
        return new Entity(null, null, address);
    }

    /** The ways to write an address that a quota may use: an IPv6 address has a short and a long one. */
    public static List<String> spellingsOf(InetAddress address) {
        String full = address.getHostAddress();
        int scope = full.indexOf('%');
        String unscoped = scope < 0 ? full : full.substring(0, scope);
        return List.of(unscoped, InetAddresses.toAddrString(InetAddresses.forString(unscoped)));
    }

    /** Whether it names an address in a way that no connection matches. */
    public boolean hasBadAddress() {
        String text = address == null ? null : address.text();
        return text != null
                && !(text.indexOf('%') < 0
                        && InetAddresses.isInetAddress(text)
                        && spellingsOf(InetAddresses.forString(text)).contains(text));
    }

    public List<Kind> kinds() {
        return address != null
                ? List.of(Kind.CONNECTIONS)
                : List.of(Kind.PRODUCE, Kind.FETCH, Kind.THREAD_TIME, Kind.MUTATIONS);
    }

    public String path() {
        if (address != null) {
            return below(Znodes.ADDRESS_CONFIGS, address);
        }
        if (user == null) {
            return below(Znodes.CLIENT_CONFIGS, requireNonNull(client));
        }
        String ofUser = below(Znodes.USER_CONFIGS, user);
        return client == null ? ofUser : below(ofUser + "/" + CLIENTS_STEP, client);
    }

    private static String below(String parent, Name name) {
        return parent + "/" + Znodes.entityName(name.text());
    }

    /** Nothing for a znode that is not where {@link #path} would put one. */
    public static Optional<Entity> at(String path) {
        List<String> steps = Splitter.on('/').splitToList(path);
        if (steps.size() != 4 && steps.size() != 6) {
            return Optional.empty();
        }
        try {
            Name first = nameOf(steps.get(3));
            return Stream.of(
                            new Entity(first, steps.size() == 6 ? nameOf(steps.get(5)) : null, null),
                            new Entity(null, first, null),
                            ofAddress(first))
                    .filter(entity -> entity.path().equals(path))
                    .findFirst();
        } catch (IllegalArgumentException badEscape) {
            return Optional.empty();
        }
    }

    private static Name nameOf(String step) {
        return step.equals(Znodes.entityName(null)) ? Name.DEFAULT : new Name(Sanitizer.desanitize(step));
    }
}
