import java.util.List;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;

/** Takes the servers, a state folder and {@code topic=codec}s. Copies each {@code TOPIC-in} to {@code TOPIC}. */
public final class CopyStreams {
    public static void main(String[] arguments) {
        for (String setting : List.of(arguments).subList(2, arguments.length)) {
            String[] pair = setting.split("=");
            Properties settings = new Properties();
            settings.put("bootstrap.servers", arguments[0]);
            settings.put("state.dir", arguments[1]);
            settings.put("application.id", pair[0]);
            settings.put("processing.guarantee", "exactly_once_v2");
            settings.put("processing.exception.handler.global.enabled", true);
            settings.put("commit.interval.ms", 500);
            settings.put("metadata.max.age.ms", 1000);
            settings.put("producer.compression.type", pair[1]);
            settings.put("producer.request.timeout.ms", 3000);
            settings.put("producer.transaction.timeout.ms", 60000);
            settings.put("default.key.serde", Serdes.StringSerde.class);
            settings.put("default.value.serde", Serdes.StringSerde.class);
            StreamsBuilder builder = new StreamsBuilder();
            builder.stream(pair[0] + "-in").to(pair[0]);
            KafkaStreams streams = new KafkaStreams(builder.build(), settings);
            streams.setUncaughtExceptionHandler(failure -> {
                failure.printStackTrace();
                Runtime.getRuntime().halt(1);
                return null;
            });
            streams.start();
        }
    }
}
