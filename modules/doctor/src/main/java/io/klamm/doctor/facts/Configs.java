package io.klamm.doctor.facts;

import com.google.common.collect.Lists;
import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.ConfigEntry.ConfigSource;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData.DescribeConfigsResource;
import org.apache.kafka.common.message.DescribeConfigsResponseData;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResult;
import org.apache.kafka.common.message.MetadataRequestData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.DescribeConfigsResponse;
import org.jspecify.annotations.Nullable;

/** Asks for the settings in force. A secret's value is never among them. */
public final class Configs {
    private static final int TOPICS_IN_A_QUESTION = 2_000;

    /**
     * What a key has, and from where.
     *
     * @param value null if it is unset or a secret
     */
    public record Value(@Nullable String value, ConfigSource source) {}

    private Configs() {}

    /** By broker and key. */
    static Map<Integer, Map<String, Value>> ofBrokers(Wire wire, Layout layout, Consumer<Unanswered> missed) {
        Map<Integer, Map<String, Value>> configs = new TreeMap<>();
        Map<Node, DescribeConfigsRequestData> questions = layout.toAll(broker -> new DescribeConfigsRequestData()
                .setResources(List.of(resource(ConfigResource.Type.BROKER, broker.idString()))));
        wire.askEach(questions, DescribeConfigsResponseData.class, missed)
                .forEach((broker, reply) -> reply.results()
                        .forEach(result -> valuesIn(result, "the brokers' settings", missed)
                                .ifPresent(values -> configs.put(broker.id(), values))));
        return configs;
    }

    /** By topic and key. */
    static Map<String, Map<String, Value>> ofTopics(Wire wire, List<String> keys, Consumer<Unanswered> missed) {
        Map<String, Map<String, Value>> configs = new TreeMap<>();
        for (List<String> topics : Lists.partition(permittedTopics(wire, missed), TOPICS_IN_A_QUESTION)) {
            DescribeConfigsRequestData question = new DescribeConfigsRequestData()
                    .setResources(topics.stream()
                            .map(topic ->
                                    resource(ConfigResource.Type.TOPIC, topic).setConfigurationKeys(keys))
                            .toList());
            wire.askAny(question, DescribeConfigsResponseData.class)
                    .results()
                    .forEach(result -> valuesIn(result, "some topics' settings", missed)
                            .ifPresent(values -> configs.put(result.resourceName(), values)));
        }
        return configs;
    }

    /** Asking for the others would put a line for each into the audit log. */
    private static List<String> permittedTopics(Wire wire, Consumer<Unanswered> missed) {
        MetadataRequestData question =
                new MetadataRequestData().setTopics(null).setIncludeTopicAuthorizedOperations(true);
        List<String> permitted = new ArrayList<>();
        wire.askAny(question, MetadataResponseData.class).topics().forEach(topic -> {
            if (Greeting.allows(topic.topicAuthorizedOperations(), AclOperation.DESCRIBE_CONFIGS)) {
                permitted.add(topic.name());
            } else {
                missed.accept(new Unanswered(Unanswered.Kind.DENIED, "this user lacks DescribeConfigs on some topics"));
            }
        });
        return permitted;
    }

    /** Asks for all of its keys. */
    public static DescribeConfigsResource resource(ConfigResource.Type type, String name) {
        return new DescribeConfigsResource()
                .setResourceType(type.id())
                .setResourceName(name)
                .setConfigurationKeys(null);
    }

    public static ConfigSource source(byte id) {
        return DescribeConfigsResponse.ConfigSource.forId(id).source();
    }

    private static Optional<Map<String, Value>> valuesIn(
            DescribeConfigsResult result, String what, Consumer<Unanswered> missed) {
        if (result.errorCode() != Errors.NONE.code()) {
            missed.accept(Unanswered.of(result.errorCode(), what));
            return Optional.empty();
        }
        Map<String, Value> values = new TreeMap<>();
        result.configs()
                .forEach(key -> values.put(
                        key.name(), new Value(key.isSensitive() ? null : key.value(), source(key.configSource()))));
        return Optional.of(values);
    }
}
