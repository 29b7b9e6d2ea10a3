package io.klamm.controller.topics;

import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import io.klamm.config.DeclaredTopic;
import io.klamm.config.LiveConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.Images;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.admin.Outcome;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.protocol.Errors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Creates the topics that the config file declares, once enough brokers are up. One that exists is compared once, and
 * never changed; one that is deleted later comes back at the next start. Its monitor guards it.
 */
public final class TopicDeclarations implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(TopicDeclarations.class);
    private static final long RETRY_MS = 1_000;

    private final LiveConfig config;
    private final Images images;
    private final AutoTopics topics;
    private final Scheduler scheduler;
    private final Map<String, DeclaredTopic> open = new LinkedHashMap<>();
    private final Map<String, String> lastProblems = new HashMap<>();

    @Inject
    TopicDeclarations(LiveConfig config, Images images, AutoTopics topics, Scheduler scheduler) {
        this.config = config;
        this.images = images;
        this.topics = topics;
        this.scheduler = scheduler;
    }

    @Override
    public Stage stage() {
        return Stage.CONTROLLER;
    }

    @Override
    public void start() throws InterruptedException, ExecutionException {
        synchronized (this) {
            config.current().declaredTopics().forEach(topic -> open.put(topic.name(), topic));
        }
        attempt().toCompletableFuture().get();
    }

    @Override
    public synchronized void stop() {
        open.clear();
    }

    private synchronized CompletionStage<Void> attempt() {
        ClusterImage image = images.current();
        List<TopicSpec> missing = new ArrayList<>();
        for (DeclaredTopic declared : List.copyOf(open.values())) {
            TopicImage existing = image.topic(declared.name());
            TopicSpec spec = TopicSpec.byCount(
                    declared.name(), declared.partitions(), declared.replicationFactor(), declared.config());
            if (existing != null) {
                open.remove(declared.name());
                reportDifferences(declared, existing);
            } else if (declared.replicationFactor() > image.brokers().size()) {
                report(
                        declared.name(),
                        "It waits for " + declared.replicationFactor() + " brokers, and "
                                + image.brokers().size() + " are up.");
            } else {
                missing.add(spec);
            }
        }
        return topics.create(missing).thenAccept(outcomes -> settle(missing, outcomes));
    }

    private synchronized void settle(List<TopicSpec> tried, List<Outcome<Creations.Created>> outcomes) {
        Streams.forEachPair(tried.stream(), outcomes.stream(), (spec, outcome) -> {
            if (outcome.error() == Errors.NONE) {
                open.remove(spec.name());
                LOG.info("Created the declared topic {}", spec.name());
            } else if (outcome.error() != Errors.TOPIC_ALREADY_EXISTS) {
                report(spec.name(), String.valueOf(outcome.message()));
            }
        });
        if (!open.isEmpty()) {
            scheduler.choreAfter(RETRY_MS, this::attempt);
        }
    }

    private void report(String name, String problem) {
        if (!problem.equals(lastProblems.put(name, problem))) {
            LOG.warn("The declared topic {} is not created yet. {}", name, problem);
        }
    }

    private void reportDifferences(DeclaredTopic declared, TopicImage topic) {
        List<String> differences = new ArrayList<>();
        compare("partitions", declared.partitions(), topic.partitions().size(), differences);
        topic.partitions().stream()
                .findFirst()
                .ifPresent(first -> compare(
                        "replication-factor",
                        declared.replicationFactor(),
                        first.replicas().size(),
                        differences));
        Map<String, String> actual = config.current()
                .storedTopic(topic.config(), Map.of(), reportedByTheReplicas -> {})
                .overrides();
        for (String key : new TreeSet<>(Sets.union(declared.config().keySet(), actual.keySet()))) {
            if (!Objects.equals(declared.config().get(key), actual.get(key))) {
                differences.add(key + " is " + actual.getOrDefault(key, "not set") + " (declared: "
                        + declared.config().getOrDefault(key, "not set") + ")");
            }
        }
        if (!differences.isEmpty()) {
            LOG.warn(
                    "Topic {} differs from its declaration in klamm.topics, and is left as it is: {}",
                    topic.name(),
                    String.join("; ", differences));
        }
    }

    private static void compare(String what, int declared, int actual, List<String> differences) {
        if (declared != TopicSpec.DEFAULT && declared != actual) {
            differences.add(what + " is " + actual + " (declared: " + declared + ")");
        }
    }
}
