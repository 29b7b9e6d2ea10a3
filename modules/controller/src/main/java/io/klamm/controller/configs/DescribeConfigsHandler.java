package io.klamm.controller.configs;

import com.google.common.collect.Lists;
import io.klamm.config.BrokerConfig;
import io.klamm.config.DescribedKey;
import io.klamm.config.Descriptions;
import io.klamm.config.LiveConfig;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.security.Access;
import io.klamm.core.time.IoThreads;
import io.klamm.metadata.Images;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.admin.Refusal;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.message.DescribeConfigsRequestData.DescribeConfigsResource;
import org.apache.kafka.common.message.DescribeConfigsResponseData;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResourceResult;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsResult;
import org.apache.kafka.common.message.DescribeConfigsResponseData.DescribeConfigsSynonym;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.DescribeConfigsResponse;

/** Tells the settings of topics, of this broker, of the cluster's default and of loggers. */
@Serves(api = ApiKeys.DESCRIBE_CONFIGS, minVersion = 0, maxVersion = 4)
public final class DescribeConfigsHandler
        implements ApiHandler<DescribeConfigsRequestData, DescribeConfigsResponseData> {
    /** What one reply's keys may take of the heap, which admits every topic that the heap has room for. */
    private static final long MAX_KEYS = Runtime.getRuntime().maxMemory() / 4_096;

    private final Images images;
    private final LiveConfig config;
    private final TopicSettingsInForce topicSettings;
    private final LocalBroker local;
    private final IoThreads ioThreads;

    @Inject
    DescribeConfigsHandler(
            Images images,
            LiveConfig config,
            TopicSettingsInForce topicSettings,
            LocalBroker local,
            IoThreads ioThreads) {
        this.topicSettings = topicSettings;
        this.images = images;
        this.config = config;
        this.local = local;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<DescribeConfigsResponseData> handle(Caller caller, DescribeConfigsRequestData request) {
        return CompletableFuture.supplyAsync(() -> answer(caller.access(), request), ioThreads);
    }

    private DescribeConfigsResponseData answer(Access access, DescribeConfigsRequestData request) {
        DescribeConfigsResponseData reply = new DescribeConfigsResponseData();
        // Most topics have the same settings, and so share one list.
        Map<Map<String, String>, List<DescribeConfigsResourceResult>> byTopicConfig = new HashMap<>();
        long keys = 0;
        for (DescribeConfigsResource resource : new LinkedHashSet<>(request.resources())) {
            DescribeConfigsResult result = new DescribeConfigsResult()
                    .setResourceType(resource.resourceType())
                    .setResourceName(resource.resourceName())
                    .setErrorMessage(null);
            try {
                Target.checkAccess(
                        access, AclOperation.DESCRIBE_CONFIGS, resource.resourceType(), resource.resourceName());
                if (keys > MAX_KEYS * (request.includeDocumentation() ? 1 : 8)) {
                    throw new Refusal(
                            Errors.POLICY_VIOLATION,
                            "The reply would be too large for this broker's heap; ask for fewer resources at once.");
                }
                List<DescribeConfigsResourceResult> all = entriesOf(resource, request, byTopicConfig);
                Set<String> wanted =
                        resource.configurationKeys() == null ? Set.of() : Set.copyOf(resource.configurationKeys());
                result.setConfigs(
                        wanted.isEmpty()
                                ? all
                                : all.stream()
                                        .filter(entry -> wanted.contains(entry.name()))
                                        .toList());
                keys += all.size();
            } catch (Refusal refusal) {
                result.setErrorCode(refusal.error().code()).setErrorMessage(refusal.getMessage());
            }
            reply.results().add(result);
        }
        return reply;
    }

    private List<DescribeConfigsResourceResult> entriesOf(
            DescribeConfigsResource resource,
            DescribeConfigsRequestData request,
            Map<Map<String, String>, List<DescribeConfigsResourceResult>> byTopicConfig) {
        BrokerConfig broker = config.current();
        return switch (Target.of(resource.resourceType(), resource.resourceName(), local.id())) {
            case TOPIC ->
                byTopicConfig.computeIfAbsent(
                        topicConfigOf(resource.resourceName()),
                        stored -> entriesOf(
                                Descriptions.ofTopic(
                                        broker, broker.storedTopic(stored, Map.of(), reportedByTheReplicas -> {})),
                                request));
            case THIS_BROKER -> entriesOf(Descriptions.ofBroker(broker), request);
            case CLUSTER_DEFAULT -> entriesOf(Descriptions.ofClusterDefault(broker), request);
            case LOGGERS ->
                LogLevels.all().entrySet().stream()
                        .map(logger -> new DescribeConfigsResourceResult()
                                .setName(logger.getKey())
                                .setValue(logger.getValue())
                                .setConfigSource(
                                        DescribeConfigsResponse.ConfigSource.DYNAMIC_BROKER_LOGGER_CONFIG.id()))
                        .toList();
        };
    }

    private Map<String, String> topicConfigOf(String name) {
        TopicImage topic = images.current().topic(name);
        if (topic == null) {
            throw new Refusal(Errors.UNKNOWN_TOPIC_OR_PARTITION, "The topic '" + name + "' does not exist.");
        }
        return topicSettings.of(topic);
    }

    private static List<DescribeConfigsResourceResult> entriesOf(
            List<DescribedKey> keys, DescribeConfigsRequestData request) {
        return keys.stream()
                .map(key -> new DescribeConfigsResourceResult()
                        .setName(key.name())
                        .setValue(key.value())
                        .setConfigSource(WireCodes.of(key.source()))
                        .setIsSensitive(key.secret())
                        .setReadOnly(key.readOnly())
                        .setConfigType(WireCodes.of(key.type()))
                        .setDocumentation(request.includeDocumentation() ? key.documentation() : null)
                        .setSynonyms(
                                request.includeSynonyms()
                                        ? Lists.transform(key.synonyms(), DescribeConfigsHandler::synonymOf)
                                        : List.of()))
                .toList();
    }

    private static DescribeConfigsSynonym synonymOf(DescribedKey.Synonym synonym) {
        return new DescribeConfigsSynonym()
                .setName(synonym.name())
                .setValue(synonym.value())
                .setSource(WireCodes.of(synonym.source()));
    }
}
