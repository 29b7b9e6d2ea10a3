package io.klamm.integration.matrix;

import com.google.common.base.Splitter;
import io.klamm.integration.fixture.Load;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A record of a cell. Its value names its topic, so that one stream of lines can carry several cells. */
record Numbered(String topic, int number) {
    /** Enough for every client's partitioner to use each partition. */
    static final int KEYS = 12;

    /** Some clients compress only where that saves bytes. */
    private static final String PADDING = "x".repeat(150);

    /** Empty for any other line, and for one that is cut short. */
    static Optional<Numbered> parse(String line) {
        List<String> parts = Splitter.on(':').splitToList(line);
        return parts.size() == 3 && parts.get(2).equals(PADDING)
                ? Optional.of(new Numbered(parts.get(0), Integer.parseInt(parts.get(1))))
                : Optional.empty();
    }

    static Load.Placed placed(ConsumerRecord<String, String> record) {
        return new Load.Placed(
                record.partition(),
                record.offset(),
                parse(record.value()).orElseThrow().number());
    }

    String key() {
        return "key-" + number % KEYS;
    }

    String value() {
        return topic + ":" + number + ":" + PADDING;
    }
}
