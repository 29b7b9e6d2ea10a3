package io.klamm.broker.adopt;

import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.log.dirs.DirSurvey;
import io.klamm.log.dirs.LogDirs;
import io.klamm.log.dirs.ReplicaFolder;
import io.klamm.log.disk.Disk;
import io.klamm.metadata.mirror.ImageLoader;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.mirror.StoredTopic;
import io.klamm.metadata.session.Rejection;
import io.klamm.metadata.session.Store;
import io.klamm.metadata.session.StoreException;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.Tombstones;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znodes;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.Uuid;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ties each folder that Kafka has left to its topic's id, before the logs are loaded. From then on only that id decides
 * whether a folder is served or deleted. It runs until the cluster has admitted this broker once.
 */
public final class FirstBoot implements Service {
    private static final Logger LOG = LoggerFactory.getLogger(FirstBoot.class);

    private final LogDirs dirs;
    private final Disk disk;
    private final Mirrors mirrors;
    private final ImageLoader loader;
    private final Store store;
    private final LocalBroker broker;

    @Inject
    FirstBoot(LogDirs dirs, Disk disk, Mirrors mirrors, ImageLoader loader, Store store, LocalBroker broker) {
        this.dirs = dirs;
        this.disk = disk;
        this.mirrors = mirrors;
        this.loader = loader;
        this.store = store;
        this.broker = broker;
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    @Override
    public void start() {
        if (!Inheritance.isFirstBoot(mirrors.latest(), broker.id())) {
            return;
        }
        try {
            Map<ReplicaFolder, Optional<Uuid>> labels = new LinkedHashMap<>();
            for (ReplicaFolder folder : DirSurvey.of(dirs).folders()) {
                labels.put(folder, folder.topicId());
            }
            if (!labels.isEmpty()) {
                LOG.info("Taking over {} replica(s)", labels.size());
                relabel(labels, identifyTopics(labels));
            }
        } catch (StoreException | IOException e) {
            throw new BootException("The replicas in log.dirs cannot be taken over: " + e.getMessage() + ".", e);
        }
    }

    /** Gives each of the folders' topics that lacks an id the one in its folder, or else a new one. */
    private Inheritance identifyTopics(Map<ReplicaFolder, Optional<Uuid>> labels) {
        while (true) {
            Inheritance found = new Inheritance(
                    loader.catchUp(), Tombstones.byName(store.children(Znodes.TOMBSTONES)), broker.id());
            Map<String, List<Write>> steps = new HashMap<>();
            labels.forEach((folder, label) -> {
                StoredTopic topic = found.mirror().topic(folder.partition().topic());
                TopicNode node = topic.assignment();
                Optional<Uuid> known = label.filter(id -> found.isInUse(folder.partition(), id));
                if (node != null && topic.id() == null && (known.isPresent() || !steps.containsKey(topic.name()))) {
                    String text = node.withId(known.orElseGet(Uuid::randomUuid)).text();
                    steps.put(topic.name(), List.of(topic.put(Znodes.topic(topic.name()), text)));
                }
            });
            if (steps.isEmpty()) {
                return found;
            }
            Optional<Rejection> rejection =
                    store.commitInOrder(List.of(), List.copyOf(steps.values())).rejection();
            if (rejection.isPresent() && !rejection.get().conflict()) {
                throw new StoreException(rejection.get().toString());
            }
        }
    }

    private void relabel(Map<ReplicaFolder, Optional<Uuid>> labels, Inheritance inheritance) throws IOException {
        for (Map.Entry<ReplicaFolder, Optional<Uuid>> entry : labels.entrySet()) {
            ReplicaFolder folder = entry.getKey();
            Optional<Uuid> id = inheritance.newLabel(folder.partition(), entry.getValue());
            if (id.isPresent()) {
                entry.getValue()
                        .ifPresent(old -> LOG.warn(
                                "{} had the topic id {}, and takes ZooKeeper's, {}", folder.path(), old, id.get()));
                folder.label(disk, id.get());
            }
        }
    }

    @Override
    public void stop() {}
}
