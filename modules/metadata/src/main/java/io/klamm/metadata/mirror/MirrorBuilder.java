package io.klamm.metadata.mirror;

import io.klamm.metadata.BrokerImage;
import io.klamm.metadata.ClusterImage;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.session.TreeWatch.Changes;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.Ids;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/**
 * Turns changed znodes into the next mirror, at a cost that follows the changes. The image thread owns it.
 *
 * <p>Reads of several znodes are no snapshot. But a znode that was not overtaken shows a change whose event had come
 * before the reads began, and so had the events of all earlier changes. So it is enough to hold back, for one round,
 * whatever depends on an overtaken znode.
 */
public final class MirrorBuilder {

    private static final List<String> REQUESTS = List.of(Znodes.REASSIGNMENT_REQUEST, Znodes.ELECTION_REQUEST);

    /** The trees that a mirror is made from. */
    public static final List<String> ROOTS = Stream.of(
                    StoredTopic.ROOTS,
                    MemberNodes.ROOTS,
                    Entities.ROOTS,
                    REQUESTS,
                    List.of(Znodes.BROKER_CONFIGS, Znodes.TOMBSTONES))
            .flatMap(List::stream)
            .toList();

    /**
     * A new mirror.
     *
     * @param topics the names whose znodes differ from those in the mirror before
     * @param complete whether nothing was held back
     */
    public record Update(Mirror mirror, Set<String> topics, boolean complete) {}

    /** A path, as its tree and the rest, which is empty for the root itself. */
    private record Place(String root, String rest) {
        static Place of(String path) {
            String root = ROOTS.stream()
                    .filter(it ->
                            path.startsWith(it) && (path.length() == it.length() || path.charAt(it.length()) == '/'))
                    .findFirst()
                    .orElseThrow();
            return new Place(root, path.substring(Math.min(path.length(), root.length() + 1)));
        }

        boolean isOfTopic() {
            return StoredTopic.ROOTS.contains(root) && !rest.isEmpty();
        }

        String topic() {
            int slash = rest.indexOf('/');
            return slash < 0 ? rest : rest.substring(0, slash);
        }

        /** A partition's state and a replica's progress stand alone, and a busy topic would otherwise be held back for ever. */
        boolean isPartition() {
            return root.equals(Znodes.TOPICS)
                    ? rest.contains("/")
                    : root.equals(Znodes.TOPIC_IDENTITIES) && rest.indexOf('/') != rest.lastIndexOf('/');
        }
    }

    private final Predicate<BrokerImage> isLocal;
    private final BiConsumer<String, String> reportBadZnode;
    private final MemberNodes memberNodes = new MemberNodes();
    private final Map<String, StoredTopic> unpublished = new HashMap<>();
    private PMap<String, StoredTopic> topics = HashTreePMap.empty();
    private PMap<String, Znode> requests = HashTreePMap.empty();
    private Entities entities = Entities.NONE;
    private ClusterImage image = ClusterImage.EMPTY;
    private Members members = Members.NONE;
    private boolean membersChanged;

    /**
     * Begins with nothing.
     *
     * @param isLocal whether a broker is this process, as it last registered
     * @param reportBadZnode takes a path and what is wrong with it
     */
    public MirrorBuilder(Predicate<BrokerImage> isLocal, BiConsumer<String, String> reportBadZnode) {
        this.isLocal = isLocal;
        this.reportBadZnode = reportBadZnode;
    }

    public Update apply(Changes changes) {
        changes.removed().forEach(path -> put(path, null));
        changes.changed().forEach(this::put);

        Set<String> ready = new HashSet<>(unpublished.keySet());
        boolean membersOvertaken = false;
        for (String path : changes.overtaken()) {
            Place place = Place.of(path);
            membersOvertaken |= MemberNodes.ROOTS.contains(place.root());
            if (place.isOfTopic() && !place.isPartition()) {
                ready.remove(place.topic());
            }
        }
        ready.forEach(name -> publish(latest(name)));
        unpublished.keySet().removeAll(ready);
        if (membersChanged && !membersOvertaken) {
            publishMembers();
        }
        return new Update(
                new Mirror(image, topics, members, requests, entities),
                ready,
                unpublished.isEmpty() && !membersChanged);
    }

    private void put(String path, @Nullable Znode node) {
        Place place = Place.of(path);
        try {
            if (place.isOfTopic()) {
                unpublished.put(place.topic(), latest(place.topic()).with(path, node, e -> report(path, e)));
            } else if (MemberNodes.ROOTS.contains(place.root())) {
                membersChanged = true;
                memberNodes.put(place.root(), place.rest(), node);
            } else if (Entities.ROOTS.contains(place.root())) {
                entities = entities.with(path, node);
            } else if (REQUESTS.contains(place.root())) {
                requests = node == null ? requests.minus(path) : requests.plus(path, node);
            } else if (place.root().equals(Znodes.TOMBSTONES)) {
                putTombstone(Ids.topicId(place.rest()), node != null);
            } else if (!place.rest().isEmpty()) {
                image = image.withBrokerConfig(place.rest(), ConfigNode.parse(node == null ? null : node.text()));
            }
        } catch (BadZnodeException e) {
            report(path, e);
        }
    }

    private void report(String path, BadZnodeException problem) {
        reportBadZnode.accept(path, String.valueOf(problem.getMessage()));
    }

    private void putTombstone(@Nullable Uuid id, boolean exists) {
        if (id == null) {
            return;
        }
        image = exists ? image.withTombstone(id) : image.withoutTombstone(id);
        TopicImage topic = image.topic(id);
        if (topic != null) {
            unpublished.put(topic.name(), latest(topic.name()));
        }
    }

    private StoredTopic latest(String name) {
        StoredTopic topic = unpublished.getOrDefault(name, topics.get(name));
        return topic != null ? topic : StoredTopic.absent(name);
    }

    private void publish(StoredTopic stored) {
        String name = stored.name();
        topics = stored.isEmpty() ? topics.minus(name) : topics.plus(name, stored);
        TopicImage topic = stored.toImage(image.topic(name));
        TopicImage twin = topic == null ? null : image.topic(topic.id());
        if (twin != null && !twin.name().equals(name)) {
            reportBadZnode.accept(Znodes.topic(name), "it has the id of topic " + twin.name());
            topic = null;
        }
        image = topic == null || image.wasDeleted(topic.id()) ? image.withoutTopic(name) : image.withTopic(topic);
    }

    private void publishMembers() {
        // An admission vouches for the states written before it, so it waits for any topic that is held back.
        membersChanged = !unpublished.isEmpty();
        Members next = memberNodes.toMembers(membersChanged ? members.admissions() : memberNodes.admissions());
        members = next;
        image = image.withBrokers(next.brokers())
                .withControllerId(next.controllerId())
                .withAdmitted(next.brokers().values().stream().filter(isLocal).anyMatch(next::isAdmitted));
    }
}
