package io.klamm.controller.topics;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import io.klamm.config.LiveConfig;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.quota.Meter;
import io.klamm.core.security.Access;
import io.klamm.metadata.Images;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.ItemLimit;
import io.klamm.metadata.admin.Refusal;
import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DeleteTopicsRequestData;
import org.apache.kafka.common.message.DeleteTopicsRequestData.DeleteTopicState;
import org.apache.kafka.common.message.DeleteTopicsResponseData;
import org.apache.kafka.common.message.DeleteTopicsResponseData.DeletableTopicResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Asks the controller to delete topics, by name or by id, and answers once they are gone. */
@Serves(api = ApiKeys.DELETE_TOPICS, minVersion = 0, maxVersion = 6)
public final class DeleteTopicsHandler implements ApiHandler<DeleteTopicsRequestData, DeleteTopicsResponseData> {
    private static final int FIRST_VERSION_WITH_DISABLED_CODE = 3;

    private final AdminWriter writer;
    private final LiveConfig config;
    private final Images images;

    @Inject
    DeleteTopicsHandler(AdminWriter writer, LiveConfig config, Images images) {
        this.images = images;
        this.writer = writer;
        this.config = config;
    }

    @Override
    public CompletionStage<DeleteTopicsResponseData> handle(Caller caller, DeleteTopicsRequestData request) {
        if (ItemLimit.refuses(
                caller, request.topics().size() + request.topicNames().size(), images.current())) {
            return CompletableFuture.completedStage(new DeleteTopicsResponseData());
        }
        List<DeleteTopicState> topics = Stream.concat(
                        request.topics().stream(),
                        request.topicNames().stream().map(name -> new DeleteTopicState().setName(name)))
                .distinct()
                .toList();
        return writer.<DeleteTopicState, DeleteTopicState>run(
                        topics, new AdminWriter.Mode(false, request.timeoutMs()), mirror -> {
                            Set<String> marked = new HashSet<>();
                            return topic -> plan(
                                    find(mirror, topic, caller.apiVersion(), caller.access()), marked, caller.meter());
                        })
                .thenApply(outcomes -> {
                    DeleteTopicsResponseData reply = new DeleteTopicsResponseData();
                    Streams.forEachPair(
                            topics.stream(),
                            outcomes.stream(),
                            (asked, outcome) -> reply.responses()
                                    .add(new DeletableTopicResult()
                                            .setName(outcome.result()
                                                    .map(DeleteTopicState::name)
                                                    .orElseGet(() -> nameOf(asked, caller.access())))
                                            .setTopicId(outcome.result()
                                                    .orElse(asked)
                                                    .topicId())
                                            .setErrorCode(outcome.error().code())
                                            .setErrorMessage(outcome.message())));
                    return reply;
                });
    }

    /** A topic that was asked for by id is named to a client that may see it. */
    private @Nullable String nameOf(DeleteTopicState asked, Access access) {
        TopicImage topic = asked.name() == null ? images.current().topic(asked.topicId()) : null;
        return topic != null && access.seesTopic(topic.name()) ? topic.name() : asked.name();
    }

    private StoredTopic find(Mirror mirror, DeleteTopicState asked, short version, Access access) {
        if (!config.current().controller().deleteTopicEnable()) {
            throw new Refusal(
                    version < FIRST_VERSION_WITH_DISABLED_CODE
                            ? Errors.INVALID_REQUEST
                            : Errors.TOPIC_DELETION_DISABLED,
                    "Topic deletion is disabled, by delete.topic.enable.");
        }
        if ((asked.name() == null) == asked.topicId().equals(Uuid.ZERO_UUID)) {
            throw new Refusal(Errors.INVALID_REQUEST, "Give either a topic's name or its id.");
        }
        if (asked.name() == null) {
            TopicImage topic = mirror.image().topic(asked.topicId());
            if (topic == null) {
                throw new Refusal(Errors.UNKNOWN_TOPIC_ID, Errors.UNKNOWN_TOPIC_ID.message());
            }
            checkAccess(access, topic.name(), /* byId= */ true);
            return mirror.topic(topic.name());
        }
        // One who may see that a topic is missing is told so, even without the right to delete it.
        if (mirror.topic(asked.name()).exists() || !access.seesTopic(asked.name())) {
            checkAccess(access, asked.name(), /* byId= */ false);
        }
        if (!mirror.topic(asked.name()).exists()) {
            throw new Refusal(Errors.UNKNOWN_TOPIC_OR_PARTITION, Errors.UNKNOWN_TOPIC_OR_PARTITION.message());
        }
        return mirror.topic(asked.name());
    }

    private static void checkAccess(Access access, String name, boolean byId) {
        Errors denial = access.objectionOnTopic(AclOperation.DELETE, name, byId);
        if (denial != Errors.NONE) {
            throw Refusal.of(denial);
        }
    }

    private static AdminWriter.Change<DeleteTopicState> plan(StoredTopic topic, Set<String> marked, Meter meter) {
        String name = topic.name();
        List<Write> writes = new ArrayList<>();
        if (!topic.isDeletionRequested()) {
            TopicNode assignment = topic.assignment();
            Mutations.count(
                    meter, name, assignment == null ? 0 : assignment.replicas().size());
        }
        if (!topic.isDeletionRequested() && marked.add(name)) {
            writes.add(topic.guard());
            topic.tree(Znodes.deleteRequest(name)).forEach(stale -> writes.add(Write.delete(stale)));
            writes.add(Write.create(Znodes.deleteRequest(name), null));
        }
        long createdZxid = requireNonNull(topic.znode(Znodes.topic(name))).createdZxid();
        return new AdminWriter.Change<>(
                writes,
                later -> {
                    Znode node = later.topic(name).znode(Znodes.topic(name));
                    return node == null || node.createdZxid() != createdZxid;
                },
                new DeleteTopicState()
                        .setName(name)
                        .setTopicId(Objects.requireNonNullElse(topic.id(), Uuid.ZERO_UUID)));
    }
}
