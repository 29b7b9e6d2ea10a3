package io.klamm.core.metrics;

import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/**
 * The measures of one table. Kafka has two kinds: those that are an MBean each ({@link #gauge} to {@link #timer}), and
 * those that are attributes of one MBean for the row ({@link #value} to {@link #averageAndMax}). Only the second kind
 * goes to {@code metric.reporters}. All attributes of one MBean must be in one table. A count never falls.
 */
public interface Columns<T> {
    /** Puts the columns that follow under an MBean's domain and type, as in {@code kafka.log:type=Log}. */
    Columns<T> under(String domainAndType);

    /** A number or a text. */
    Columns<T> gauge(String name, Function<T, ?> value);

    /** A gauge of the recent share of time, from 0 to 1, of which {@code nanos} is the count. */
    Columns<T> shareGauge(String name, ToLongFunction<T> nanos);

    /** A count, with its rates per second. */
    Columns<T> meter(String name, String eventType, ToLongFunction<T> count);

    /** A count of nanoseconds, with its rates per nanosecond, which are shares of time. */
    Columns<T> shareMeter(String name, String eventType, ToLongFunction<T> nanos);

    Columns<T> histogram(String name, Function<T, Spread.Counts> values);

    /** A histogram that shows nanoseconds as milliseconds. */
    Columns<T> millis(String name, Function<T, Spread.Counts> nanos);

    /** Like {@link #millis}, with the rates of a meter. */
    Columns<T> timer(String name, Function<T, Spread.Counts> nanos);

    /** A number or a text. */
    Columns<T> value(String name, Function<T, ?> value);

    Columns<T> total(String name, ToLongFunction<T> count);

    /** How much {@code total} has recently grown per second. */
    Columns<T> rate(String name, ToDoubleFunction<T> total);

    /** The recent growth of {@code sum} over that of {@code count}. */
    Columns<T> average(String name, ToLongFunction<T> sum, ToLongFunction<T> count);

    /** {@code name-avg} and {@code name-max} of the recent values. */
    Columns<T> averageAndMax(String name, Function<T, Spread.Counts> values);

    /** {@code name-rate} and {@code name-total}. */
    default Columns<T> rateAndTotal(String name, ToLongFunction<T> count) {
        return rate(name + "-rate", row -> (double) count.applyAsLong(row)).total(name + "-total", count);
    }
}
