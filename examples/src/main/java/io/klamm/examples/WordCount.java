package io.klamm.examples;

import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;

/**
 * Counts words with Kafka Streams, exactly once, until Ctrl-C. Arguments: the bootstrap servers, the topic of lines,
 * the topic for the counts, and a folder for local state, which is rebuilt from the broker if it is lost.
 */
public final class WordCount {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

    private WordCount() {}

    public static void main(String[] arguments) {
        StreamsBuilder builder = new StreamsBuilder();
        builder.<String, String>stream(arguments[1])
                .flatMapValues(line -> WORD.matcher(line.toLowerCase(Locale.ROOT))
                        .results()
                        .map(MatchResult::group)
                        .toList())
                .groupBy((key, word) -> word)
                .count()
                .toStream()
                .mapValues(count -> Long.toString(count))
                .to(arguments[2]);

        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                arguments[0],
                "application.id",
                "word-count-" + arguments[2],
                "processing.guarantee",
                "exactly_once_v2",
                "state.dir",
                arguments[3],
                "default.key.serde",
                Serdes.StringSerde.class,
                "default.value.serde",
                Serdes.StringSerde.class,
                // Every count is written, not only a word's last in each transaction.
                "statestore.cache.max.bytes",
                0,
                // The group waits this long for an instance that was killed.
                "session.timeout.ms",
                10_000);
        KafkaStreams streams = new KafkaStreams(builder.build(), new StreamsConfig(settings));
        Runtime.getRuntime().addShutdownHook(new Thread(streams::close));
        streams.start();
    }
}
