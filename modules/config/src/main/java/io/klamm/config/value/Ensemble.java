package io.klamm.config.value;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.config.ConfigDef;

/** ZooKeeper's connect string: hosts, and perhaps a chroot after the last. */
record Ensemble() implements ValueType<String> {
    private static final String FORM = "host:port,...[/chroot]";
    private static final Pattern HOST =
            Pattern.compile("(?:[\\w.%-]+|\\[[\\w:.%]+]|[\\p{XDigit}:]*:[\\p{XDigit}:]+(?=:))(?::(\\d{1,5}))?");
    private static final Pattern BAD_PATH = Pattern.compile("//|/\\.\\.?(/|$)|./$|\\p{Cntrl}");

    @Override
    public ConfigDef.Type kafkaType() {
        return ConfigDef.Type.STRING;
    }

    @Override
    public String parse(String text, Syntax syntax, Consumer<String> slips) {
        if (text.contains("://")) {
            throw new BadValueException("it must be " + FORM + ", with no scheme before a host");
        }
        int slash = text.indexOf('/');
        String chroot = slash < 0 ? "" : text.substring(slash);
        if (chroot.contains(",")) {
            throw new BadValueException("a chroot goes once, after the last host, as in zk1:2181,zk2:2181/kafka");
        }
        if (BAD_PATH.matcher(chroot).find()) {
            throw new BadValueException(
                    "its chroot must be a path such as /kafka, with no empty part and no slash at the end");
        }
        List<String> hosts = Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(slash < 0 ? text : text.substring(0, slash));
        if (hosts.isEmpty()) {
            throw new BadValueException(
                    "its list of hosts is empty; it must be " + FORM + ", or be left out for the embedded ZooKeeper");
        }
        for (String host : hosts) {
            Matcher form = HOST.matcher(host);
            if (!form.matches() || (form.group(1) != null && Integer.parseInt(form.group(1)) > Address.MAX_PORT)) {
                throw new BadValueException(
                        Quote.of(host) + " must be host:port, with a port of at most " + Address.MAX_PORT);
            }
        }
        return String.join(",", hosts) + chroot;
    }

    @Override
    public Optional<String> separator() {
        return Optional.of(",");
    }

    @Override
    public Optional<String> accepted() {
        return Optional.of(FORM);
    }
}
