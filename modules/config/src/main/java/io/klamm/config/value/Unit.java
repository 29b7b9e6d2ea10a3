package io.klamm.config.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** What a number counts. A value may be written in any of HOCON's units of the same kind. */
public enum Unit {
    NONE(1),
    BYTES(1),
    MILLISECONDS(TimeUnit.MILLISECONDS.toNanos(1)),
    SECONDS(TimeUnit.SECONDS.toNanos(1)),
    MINUTES(TimeUnit.MINUTES.toNanos(1)),
    HOURS(TimeUnit.HOURS.toNanos(1));

    private static final Map<String, BigDecimal> NANOS_BY_SUFFIX = timeSuffixes();
    private static final Map<String, BigDecimal> BYTES_BY_SUFFIX = sizeSuffixes();

    private final long size;

    Unit(long size) {
        this.size = size;
    }

    public String plural() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Turns an amount of {@code suffix} into this unit; the result may have a fraction. */
    BigDecimal convert(BigDecimal amount, String suffix, Consumer<String> slips) {
        if (this == NONE) {
            throw new BadValueException("it must be a plain number, with no unit or other text");
        }
        Map<String, BigDecimal> suffixes = this == BYTES ? BYTES_BY_SUFFIX : NANOS_BY_SUFFIX;
        BigDecimal factor = suffixes.get(suffix);
        if (factor == null) {
            String meant = inAnotherCase(suffix, suffixes.keySet());
            slips.accept("its unit is read as " + meant);
            factor = Objects.requireNonNull(suffixes.get(meant));
        }
        return amount.multiply(factor).divide(BigDecimal.valueOf(size), MathContext.DECIMAL128);
    }

    private String inAnotherCase(String suffix, Set<String> suffixes) {
        // Among times, a capital M could as well be months or megabytes.
        return suffixes.stream()
                .filter(known -> known.equalsIgnoreCase(suffix) && !suffix.equals("M"))
                .findFirst()
                .orElseThrow(() -> new BadValueException("it must be a number of " + plural() + ", or have a unit of "
                        + (this == BYTES ? "size such as kB, MiB or GiB" : "time such as ms, s, m, h or d")));
    }

    private static Map<String, BigDecimal> timeSuffixes() {
        Map<TimeUnit, List<String>> names = Map.of(
                TimeUnit.NANOSECONDS, List.of("ns", "nano", "nanos", "nanosecond", "nanoseconds"),
                TimeUnit.MICROSECONDS, List.of("us", "micro", "micros", "microsecond", "microseconds"),
                TimeUnit.MILLISECONDS, List.of("ms", "milli", "millis", "millisecond", "milliseconds"),
                TimeUnit.SECONDS, List.of("s", "second", "seconds"),
                TimeUnit.MINUTES, List.of("m", "minute", "minutes"),
                TimeUnit.HOURS, List.of("h", "hour", "hours"),
                TimeUnit.DAYS, List.of("d", "day", "days"));
        Map<String, BigDecimal> nanos = new TreeMap<>();
        names.forEach((unit, suffixes) -> suffixes.forEach(s -> nanos.put(s, BigDecimal.valueOf(unit.toNanos(1)))));
        return nanos;
    }

    private static Map<String, BigDecimal> sizeSuffixes() {
        Map<String, BigDecimal> bytes = new TreeMap<>();
        List.of("B", "b", "byte", "bytes").forEach(suffix -> bytes.put(suffix, BigDecimal.ONE));
        List<String> decimal = List.of("kilo", "mega", "giga", "tera", "peta", "exa");
        List<String> binary = List.of("kibi", "mebi", "gibi", "tebi", "pebi", "exbi");
        for (int i = 0; i < decimal.size(); i++) {
            String small = decimal.get(i).substring(0, 1);
            String capital = small.toUpperCase(Locale.ROOT);
            for (String suffix :
                    List.of((i == 0 ? small : capital) + "B", decimal.get(i) + "byte", decimal.get(i) + "bytes")) {
                bytes.put(suffix, BigDecimal.valueOf(1000).pow(i + 1));
            }
            for (String suffix : List.of(
                    small, capital, capital + "i", capital + "iB", binary.get(i) + "byte", binary.get(i) + "bytes")) {
                bytes.put(suffix, BigDecimal.valueOf(1024).pow(i + 1));
            }
        }
        return bytes;
    }
}
