package io.klamm.controller.topics;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import io.klamm.config.LiveConfig;
import io.klamm.controller.InternalTopics;
import io.klamm.controller.policy.Policies;
import io.klamm.core.api.Caller;
import io.klamm.core.text.RateLimitedLog;
import io.klamm.core.time.Clock;
import io.klamm.metadata.Images;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Outcome;
import io.klamm.metadata.admin.Refusal;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.protocol.Errors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Creates the topics that nobody asked for by a request of their own. Any thread may call it. */
public final class AutoTopics implements InternalTopics {
    private static final Logger LOG = LoggerFactory.getLogger(AutoTopics.class);
    private static final AdminWriter.Mode MODE = new AdminWriter.Mode(false, 10_000);
    private static final String MIN_ISR = "min.insync.replicas";

    private final AdminWriter writer;
    private final LiveConfig config;
    private final Policies policies;
    private final Images images;
    private final RateLimitedLog refusals;
    private final Map<String, CompletableFuture<TopicImage>> underway = new ConcurrentHashMap<>();

    @Inject
    AutoTopics(AdminWriter writer, LiveConfig config, Images images, Policies policies, Clock clock) {
        this.policies = policies;
        this.writer = writer;
        this.config = config;
        this.images = images;
        refusals = new RateLimitedLog(LOG, Level.WARN, clock);
    }

    /** Creates topics with the broker's defaults, and tells the error for each of {@code names} that it could not. */
    public CompletionStage<Map<String, Errors>> createOnFirstUse(List<String> names, Caller caller) {
        List<TopicSpec> specs = names.stream()
                .map(name -> TopicSpec.byCount(name, TopicSpec.DEFAULT, TopicSpec.DEFAULT, Map.of()))
                .toList();
        return writer.<TopicSpec, Creations.Created>run(specs, MODE, mirror -> {
                    Creations creations = new Creations(mirror, config.current());
                    return spec -> Mutations.counted(
                            caller.meter(), spec.name(), creations.plan(spec, policies, caller.access()::seesTopic));
                })
                .thenApply(outcomes -> {
                    Map<String, Errors> errors = new HashMap<>();
                    Streams.forEachPair(names.stream(), outcomes.stream(), (name, outcome) -> {
                        if (isRefusal(outcome)) {
                            refusals.log(
                                    "Topic {} cannot be created on first use, with num.partitions and default.replication.factor: {}",
                                    name,
                                    String.valueOf(outcome.message()));
                            errors.put(name, outcome.error());
                        }
                    });
                    return errors;
                });
    }

    @Override
    public CompletionStage<TopicImage> ensure(
            String name, int partitions, int replicationFactor, Map<String, String> configs) {
        TopicImage existing = images.current().topic(name);
        if (existing != null && Creations.isUsable(existing)) {
            return CompletableFuture.completedStage(existing);
        }
        CompletableFuture<TopicImage> attempt = new CompletableFuture<>();
        CompletableFuture<TopicImage> earlier = underway.putIfAbsent(name, attempt);
        if (earlier != null) {
            return earlier;
        }
        boolean alone = config.current().metadata().mayBeAlone()
                && images.current().brokers().size() <= 1;
        Map<String, String> settings = new HashMap<>(configs);
        if (alone) {
            settings.computeIfPresent(MIN_ISR, (key, asked) -> "1");
        }
        create(List.of(TopicSpec.byCount(name, partitions, alone ? 1 : replicationFactor, settings)))
                .thenCompose(outcomes -> awaitInternal(name, outcomes.get(0)))
                .whenComplete((topic, failure) -> {
                    underway.remove(name);
                    if (failure == null) {
                        attempt.complete(topic);
                    } else {
                        attempt.completeExceptionally(failure);
                    }
                });
        return attempt;
    }

    CompletionStage<List<Outcome<Creations.Created>>> create(List<TopicSpec> specs) {
        return writer.run(specs, MODE, mirror -> new Creations(mirror, config.current())::plan);
    }

    private CompletionStage<TopicImage> awaitInternal(String name, Outcome<Creations.Created> outcome) {
        if (isRefusal(outcome)) {
            String keys = name.equals(Topic.GROUP_METADATA_TOPIC_NAME) ? "offsets.topic" : "transaction.state.log";
            String hint = outcome.error() == Errors.INVALID_REPLICATION_FACTOR
                    ? " Lower " + keys + ".replication.factor, or start more brokers."
                    : "";
            if (Topic.isInternal(name)) {
                refusals.log(
                        "The internal topic {} cannot be created. {}{}", name, String.valueOf(outcome.message()), hint);
            }
            return CompletableFuture.failedStage(new Refusal(outcome.error(), String.valueOf(outcome.message())));
        }
        return images.await(image -> Creations.isUsable(image.topic(name)), Duration.ofMillis(MODE.timeoutMs()))
                .thenApply(image -> requireNonNull(image.topic(name)));
    }

    private static boolean isRefusal(Outcome<?> outcome) {
        return outcome.error() != Errors.NONE
                && outcome.error() != Errors.TOPIC_ALREADY_EXISTS
                && outcome.error() != Errors.REQUEST_TIMED_OUT;
    }
}
