package io.klamm.config.value;

import com.google.common.net.InetAddresses;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An item of {@code listeners}: the name in capitals, and the host without brackets, empty for every interface. */
public record Address(String name, String host, int port) {
    static final int MAX_PORT = 65_535;

    private static final Pattern FORM =
            Pattern.compile("([^:/\\s\"'\\[]+)://(?:\\[([\\w%.:-]*)]|([\\w%.:-]*)):(\\d{1,9})");

    public static Address parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new BadValueException(Quote.of(text) + " must have the form NAME://host:port");
        }
        int port = Integer.parseInt(form.group(4));
        if (port > MAX_PORT) {
            throw new BadValueException("a port must be at most " + MAX_PORT);
        }
        return new Address(form.group(1).toUpperCase(Locale.ROOT), form.group(form.group(2) == null ? 3 : 2), port);
    }

    /** Whether the host is 0.0.0.0 or its IPv6 twin, which can be bound but not dialled. */
    public boolean isWildcard() {
        return isIpAddress() && InetAddresses.forString(host).isAnyLocalAddress();
    }

    /** An address with a scope does not count, since Guava would look its interface up. */
    public boolean isIpAddress() {
        return !host.contains("%") && InetAddresses.isInetAddress(host);
    }

    @Override
    public String toString() {
        return name + "://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
