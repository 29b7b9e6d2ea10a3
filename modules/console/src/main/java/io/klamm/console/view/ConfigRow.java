package io.klamm.console.view;

import static java.util.Comparator.comparing;

import io.klamm.console.visit.Refusal;
import io.klamm.core.text.UserText;
import io.klamm.doctor.facts.Configs;
import io.klamm.doctor.facts.Layout;
import io.klamm.doctor.wire.Unanswered;
import java.util.List;
import org.apache.kafka.clients.admin.ConfigEntry.ConfigSource;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.DescribeConfigsResponseData;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResourceResult;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResult;
import org.jspecify.annotations.Nullable;

/**
 * A key of the broker or the topic that was asked for.
 *
 * @param value null if it is unset or a secret
 * @param layers every place that gives it a value, the one in force first
 */
public record ConfigRow(
        String key,
        @Nullable String value,
        boolean secret,
        ConfigSource source,
        @Nullable String description,
        List<Layer> layers) {
    /**
     * One place that gives a value.
     *
     * @param key may be another, from which this one takes its value
     */
    public record Layer(String key, @Nullable String value, ConfigSource source) {}

    public static List<ConfigRow> all(Look look) {
        DescribeConfigsResponseData reply;
        String what;
        if (look.has("topic")) {
            what = "topic " + UserText.quote(look.text("topic"));
            reply = look.wire()
                    .askAny(question(ConfigResource.Type.TOPIC, look.text("topic")), DescribeConfigsResponseData.class);
        } else {
            int id = (int) look.number("broker", Integer.MAX_VALUE);
            what = "broker " + id;
            Node broker = Layout.read(look.wire(), List.of()).brokers().get(id);
            if (broker == null) {
                throw new Refusal(404, "No broker " + id + " is up.");
            }
            reply = look.wire()
                    .ask(
                            broker,
                            question(ConfigResource.Type.BROKER, broker.idString()),
                            DescribeConfigsResponseData.class);
        }
        DescribeConfigsResult result = reply.results().get(0);
        Unanswered.check(result.errorCode(), "the config of " + what);
        return result.configs().stream()
                .map(ConfigRow::of)
                .sorted(comparing(ConfigRow::key))
                .toList();
    }

    private static DescribeConfigsRequestData question(ConfigResource.Type type, String name) {
        return new DescribeConfigsRequestData()
                .setResources(List.of(Configs.resource(type, name)))
                .setIncludeSynonyms(true)
                .setIncludeDocumentation(true);
    }

    private static ConfigRow of(DescribeConfigsResourceResult key) {
        boolean secret = key.isSensitive();
        return new ConfigRow(
                key.name(),
                secret ? null : key.value(),
                secret,
                Configs.source(key.configSource()),
                key.documentation(),
                key.synonyms().stream()
                        .map(layer ->
                                new Layer(layer.name(), secret ? null : layer.value(), Configs.source(layer.source())))
                        .toList());
    }
}
