package io.klamm.metadata.mirror;

import io.klamm.metadata.Assignment;
import io.klamm.metadata.PartitionImage;
import io.klamm.metadata.TopicImage;
import io.klamm.metadata.session.Write;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.ConfigNode;
import io.klamm.metadata.znode.Ids;
import io.klamm.metadata.znode.SmallNodes;
import io.klamm.metadata.znode.StateNode;
import io.klamm.metadata.znode.TopicNode;
import io.klamm.metadata.znode.Znode;
import io.klamm.metadata.znode.Znodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.internals.Topic;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.IntTreePMap;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/** All the znodes that mention one topic name, in whatever state they are. It is immutable. */
public final class StoredTopic {
    static final List<String> ROOTS =
            List.of(Znodes.TOPICS, Znodes.TOPIC_CONFIGS, Znodes.TOPIC_IDENTITIES, Znodes.DELETE_REQUESTS);

    private static final String STATE_SUFFIX = "/state";

    /**
     * A partition's last readable state.
     *
     * @param writtenZxid the transaction that wrote {@code node}
     * @param version the znode's version now
     */
    public record State(StateNode node, long writtenZxid, int version) {}

    private final String name;
    private final TreePMap<String, Znode> znodes;
    private final @Nullable TopicNode assignment;
    private final @Nullable Map<String, String> config;
    private final PMap<Integer, State> states;

    /** By the path of each replica's znode. */
    private final PMap<String, Map<Integer, Long>> compacted;

    private StoredTopic(
            String name,
            TreePMap<String, Znode> znodes,
            @Nullable TopicNode assignment,
            @Nullable Map<String, String> config,
            PMap<Integer, State> states,
            PMap<String, Map<Integer, Long>> compacted) {
        this.compacted = compacted;
        this.name = name;
        this.znodes = znodes;
        this.assignment = assignment;
        this.config = config;
        this.states = states;
    }

    static StoredTopic absent(String name) {
        return new StoredTopic(name, TreePMap.empty(), null, Map.of(), IntTreePMap.empty(), HashTreePMap.empty());
    }

    public String name() {
        return name;
    }

    /** Null if it does not exist. Its text is not kept. */
    public @Nullable Znode znode(String path) {
        return znodes.get(path);
    }

    /** Whether the name is taken, if only by a topic that is unreadable or on its way out. */
    public boolean exists() {
        return znodes.containsKey(Znodes.topic(name));
    }

    /** {@code root}, if it exists, and all below it, children before their parents. */
    public List<String> tree(String root) {
        List<String> paths = new ArrayList<>(below(root).descendingKeySet());
        if (znodes.containsKey(root)) {
            paths.add(root);
        }
        return paths;
    }

    private TreePMap<String, Znode> below(String root) {
        // '0' is the character after '/'.
        return znodes.subMap(root + "/", true, root + "0", false);
    }

    /** Null if the topic does not exist, has an illegal name, or has never been readable. */
    public @Nullable TopicNode assignment() {
        return assignment;
    }

    /** The topic's own settings as they are stored; null if they have never been readable. */
    public @Nullable Map<String, String> config() {
        return config;
    }

    /** Null if the state's znode is missing or has never been readable. */
    public @Nullable State state(int partition) {
        return states.get(partition);
    }

    /** The id in the topic's znode, or else the one that an old tool erased from it. Null if it never had one. */
    public @Nullable Uuid id() {
        if (assignment != null && assignment.id() != null) {
            return assignment.id();
        }
        String identities = Znodes.topicIdentities(name);
        for (Map.Entry<String, Znode> identity : below(identities).entrySet()) {
            Uuid id = Ids.topicId(identity.getKey().substring(identities.length() + 1));
            if (id != null && concernsThisTopic(identity.getValue())) {
                return id;
            }
        }
        return null;
    }

    /** Whether the identity znode for {@code id} is in place. */
    public boolean isPinnedTo(Uuid id) {
        return concernsThisTopic(znodes.get(Znodes.topicIdentity(name, id)));
    }

    public boolean isDeletionRequested() {
        return concernsThisTopic(znodes.get(Znodes.deleteRequest(name)));
    }

    /** A znode that is older than the topic's own was left by a namesake. */
    private boolean concernsThisTopic(@Nullable Znode node) {
        Znode topic = znodes.get(Znodes.topic(name));
        return node != null && topic != null && node.createdZxid() >= topic.createdZxid();
    }

    /** Fails a transaction if the topic is gone, or has given way to a namesake. */
    public Write guard() {
        Uuid id = id();
        if (id != null && isPinnedTo(id)) {
            return Write.checkExists(Znodes.topicIdentity(name, id));
        }
        return Write.check(Znodes.topic(name), version(Znodes.topic(name)));
    }

    /** Writes {@code text} to {@code path}, on condition that the znode is still as it was seen, or still missing. */
    public Write put(String path, String text) {
        return znodes.containsKey(path) ? Write.set(path, text, version(path)) : Write.create(path, text);
    }

    private int version(String path) {
        Znode node = znodes.get(path);
        return node == null ? Write.ANY_VERSION : node.version();
    }

    boolean isEmpty() {
        return znodes.isEmpty();
    }

    /**
     * Takes the new state of one znode; null means that it is gone. One that cannot be read keeps its last value, unless
     * it is a new node at an old path.
     */
    StoredTopic with(String path, @Nullable Znode node, Consumer<BadZnodeException> report) {
        Znode before = znodes.get(path);
        boolean sameNode = node != null && before != null && node.createdZxid() == before.createdZxid();
        TreePMap<String, Znode> nextZnodes = node == null ? znodes.minus(path) : znodes.plus(path, node.withoutText());
        TopicNode nextAssignment = assignment;
        Map<String, String> nextConfig = config;
        PMap<Integer, State> nextStates = states;
        PMap<String, Map<Integer, Long>> nextCompacted = compacted.minus(path);
        Integer partition = partitionOfState(path);
        try {
            if (path.equals(Znodes.topic(name))) {
                nextAssignment = sameNode ? assignment : null;
                nextAssignment = node == null ? null : readAssignment(node, nextAssignment);
            } else if (path.equals(Znodes.topicConfig(name))) {
                nextConfig = sameNode ? config : null;
                nextConfig = node == null ? Map.of() : ConfigNode.parse(node.text());
            } else if (partition != null) {
                State last = sameNode ? states.get(partition) : null;
                nextStates = last == null || node == null
                        ? states.minus(partition)
                        : states.plus(partition, new State(last.node(), last.writtenZxid(), node.version()));
                if (node != null) {
                    State read = new State(StateNode.parse(node.text()), node.modifiedZxid(), node.version());
                    nextStates = states.plus(partition, read);
                }
            } else if (node != null && node.text() != null && path.startsWith(Znodes.TOPIC_IDENTITIES)) {
                nextCompacted = compacted.plus(path, SmallNodes.compactedOffsets(node.text()));
            }
        } catch (BadZnodeException e) {
            report.accept(e);
        }
        return new StoredTopic(name, nextZnodes, nextAssignment, nextConfig, nextStates, nextCompacted);
    }

    private TopicNode readAssignment(Znode node, @Nullable TopicNode last) throws BadZnodeException {
        if (!Topic.isValid(name)) {
            throw new BadZnodeException("its name is not a legal topic name");
        }
        TopicNode read = TopicNode.parse(node.text());
        if (last != null && read.replicas().size() < last.replicas().size()) {
            throw new BadZnodeException("it lists fewer partitions than before");
        }
        return read;
    }

    private @Nullable Integer partitionOfState(String path) {
        String prefix = Znodes.partitions(name) + "/";
        int end = path.length() - STATE_SUFFIX.length();
        return path.startsWith(prefix) && path.endsWith(STATE_SUFFIX) && end > prefix.length()
                ? Ids.number(path.substring(prefix.length(), end))
                : null;
    }

    /** Null until the topic has an id and readable settings: a compacted topic must never run with default retention. */
    @Nullable
    TopicImage toImage(@Nullable TopicImage previous) {
        Uuid id = id();
        if (assignment == null || id == null || config == null) {
            return null;
        }
        List<PartitionImage> partitions = new ArrayList<>();
        for (int index = 0; index < assignment.replicas().size(); index++) {
            Assignment replicas = assignment.assignment(index);
            State state = states.get(index);
            PartitionImage partition = state == null
                    ? PartitionImage.unstarted(index, replicas)
                    : new PartitionImage(
                            index,
                            replicas,
                            state.node().leader(),
                            state.node().leaderEpoch(),
                            state.node().candidates(),
                            state.version());
            PartitionImage before = previous == null ? null : previous.partition(index);
            partitions.add(before != null && before.equals(partition) ? before : partition);
        }
        String prefix = Znodes.topicIdentity(name, id) + "/";
        Map<Integer, Map<Integer, Long>> byBroker = new HashMap<>();
        compacted.forEach((path, offsets) -> {
            Integer broker = path.startsWith(prefix) ? Ids.number(path.substring(prefix.length())) : null;
            if (broker != null) {
                byBroker.put(broker, offsets);
            }
        });
        return new TopicImage(name, id, partitions, config, Map.copyOf(byBroker));
    }
}
