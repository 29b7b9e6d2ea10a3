package io.klamm.controller.configs;

import io.klamm.config.LiveConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.ImageDelta;
import io.klamm.metadata.Images;
import io.klamm.metadata.TopicImage;
import jakarta.inject.Inject;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * Each topic's own settings as they hold, which is the last good value where its znode has a bad one. The image's
 * thread changes it, and any may ask.
 */
public final class TopicSettingsInForce implements Service {
    private final LiveConfig config;
    private final Images images;
    private final Map<Uuid, Map<String, String>> byTopic = new ConcurrentHashMap<>();
    private Images.@Nullable Subscription subscription;

    @Inject
    TopicSettingsInForce(LiveConfig config, Images images) {
        this.config = config;
        this.images = images;
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    @Override
    public void start() {
        subscription = images.subscribe(this::onImage);
    }

    @Override
    public void stop() {
        if (subscription != null) {
            subscription.cancel();
        }
    }

    Map<String, String> of(TopicImage topic) {
        return byTopic.getOrDefault(topic.id(), Map.of());
    }

    private void onImage(ClusterImage image, ImageDelta delta) {
        delta.removedTopics().forEach(topic -> byTopic.remove(topic.id()));
        for (TopicImage topic : delta.changedTopics()) {
            TopicImage before = delta.previous().topic(topic.id());
            if (!topic.config().equals(before == null ? Map.of() : before.config())) {
                byTopic.put(
                        topic.id(),
                        config.current()
                                .storedTopic(topic.config(), of(topic), reportedByTheReplicas -> {})
                                .overrides());
            }
        }
    }
}
