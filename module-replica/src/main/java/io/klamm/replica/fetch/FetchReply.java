package io.klamm.replica.fetch;

import static java.util.Objects.requireNonNull;

import io.klamm.core.quota.Pace;
import io.klamm.log.Blocking;
import io.klamm.log.Log;
import io.klamm.replica.partition.NewLeader;
import io.klamm.replica.partition.Partition;
import io.klamm.replica.partition.Partitions;
import io.klamm.replica.partition.TopicRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.FetchResponseData.FetchableTopicResponse;
import org.apache.kafka.common.message.FetchResponseData.PartitionData;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** What one Fetch request has read so far, within its size limits. The thread that runs the request owns it. */
final class FetchReply {
    private static final short FIRST_WITH_NEW_LEADER = 16;

    private final Partitions partitions;
    private final PartitionReads reads;
    private final String listenerName;
    private final int minBytes;
    private final int maxBytes;
    private final Map<Cursor, Reading> readings = new LinkedHashMap<>();
    private final @Nullable LeaderThrottle throttle;
    private long sizeBytes;
    private boolean urgent;

    FetchReply(
            Partitions partitions, PartitionReads reads, String listenerName, int minBytes, int maxBytes, Pace pace) {
        throttle = pace.limits() ? new LeaderThrottle(pace, reads.reader().brokerId()) : null;
        this.partitions = partitions;
        this.reads = reads;
        this.listenerName = listenerName;
        this.minBytes = minBytes;
        this.maxBytes = Math.max(0, maxBytes);
    }

    /** Whether waiting would gain nothing, or keep an error from the client. */
    boolean isReady() {
        return urgent || sizeBytes >= minBytes;
    }

    /**
     * Reads at {@code cursor}, in place of what an earlier call read there.
     *
     * @return null, or the log on whose dir the call must be repeated because it would block
     */
    @Nullable
    Log read(Cursor cursor, Blocking blocking) {
        Partition partition = partitions.find(cursor.key.topic(), cursor.key.index());
        Errors denial = objectionTo(
                partition == null
                        ? partitions.nameOf(cursor.key.topic())
                        : partition.id().topic());
        if (denial != Errors.NONE) {
            cursor.aboutToRead(null);
            put(cursor, reads.failed(cursor, denial));
            return null;
        }
        cursor.aboutToRead(partition);
        if (partition == null) {
            put(cursor, reads.failed(cursor, partitions.whyMissing(cursor.key.topic(), cursor.key.index())));
            return null;
        }
        Reading earlier = readings.get(cursor);
        long othersBytes = sizeBytes - (earlier == null ? 0 : earlier.sizeBytes());
        int limit = (int) Math.max(0, Math.min(cursor.maxBytes, maxBytes - othersBytes));
        // The reply's first batch comes whatever its size, or the client could never get past it.
        boolean withheld = throttle != null && throttle.withholds(partition, cursor);
        Reading reading = reads.read(partition, cursor, withheld ? 0 : limit, othersBytes == 0 && !withheld, blocking);
        if (reading == null) {
            return partition.log();
        }
        // This very read may have brought the follower into the ISR, and then it must come back at once.
        cursor.withheld = withheld && reading.more() && requireNonNull(throttle).withholds(partition, cursor);
        if (throttle != null) {
            throttle.read(partition, cursor, reading.sizeBytes());
        }
        put(cursor, cursor.withheld ? new Reading(reading.answer(), false) : reading);
        return null;
    }

    /** Takes back what was read before the request parked, where the client has lost its right to it since. */
    void dropRevoked() {
        for (Map.Entry<Cursor, Reading> entry : readings.entrySet()) {
            Cursor cursor = entry.getKey();
            Errors denial = entry.getValue().sizeBytes() == 0
                    ? Errors.NONE
                    : objectionTo(partitions.nameOf(cursor.key.topic()));
            if (denial != Errors.NONE) {
                put(cursor, reads.failed(cursor, denial));
            }
        }
    }

    private Errors objectionTo(@Nullable String topic) {
        return topic == null ? Errors.UNKNOWN_TOPIC_ID : reads.reader().objectionTo(topic);
    }

    private void put(Cursor cursor, Reading reading) {
        Reading earlier = readings.put(cursor, reading);
        if (earlier != null) {
            sizeBytes -= earlier.sizeBytes();
            earlier.release();
        }
        sizeBytes += reading.sizeBytes();
        urgent |= reading.redirects() || reading.more();
        if (reads.reader().isFollower()) {
            cursor.ahead = reading.answer().highWatermark() < cursor.offset;
            urgent |= cursor.isPressing(reading.answer(), reads.readReplicas().selects());
        }
    }

    /** Hands the slices over to the reply, and tells a kept session where its next request must look. */
    FetchResponseData build(FetchSession session, boolean incremental) {
        if (throttle != null) {
            throttle.pay();
        }
        FetchResponseData reply = new FetchResponseData().setSessionId(session.id);
        Map<TopicRef, List<PartitionData>> byTopic = new HashMap<>();
        readings.forEach((cursor, reading) -> {
            nameNewLeader(cursor, reading.answer(), reply);
            if (cursor.partition != null) {
                cursor.partition.served(
                        reads.reader().brokerId(), reading.answer().errorCode(), reading.sizeBytes());
            }
            if (cursor.tell(reading.answer()) || reading.redirects() || !incremental) {
                byTopic.computeIfAbsent(cursor.key.topic(), topic -> addTopic(reply, topic))
                        .add(reading.answer());
            }
        });
        if (session.id != FetchSession.NO_ID) {
            prepareNextRequest(session);
        }
        readings.clear();
        return reply;
    }

    private void nameNewLeader(Cursor cursor, PartitionData answer, FetchResponseData reply) {
        NewLeader leader = reads.reader().version() >= FIRST_WITH_NEW_LEADER && NewLeader.helpsWith(answer.errorCode())
                ? partitions.leaderOf(cursor.key.topic(), cursor.key.index(), listenerName)
                : null;
        if (leader != null) {
            answer.currentLeader().setLeaderId(leader.broker().id()).setLeaderEpoch(leader.leaderEpoch());
            if (reply.nodeEndpoints().find(leader.broker().id()) == null) {
                reply.nodeEndpoints()
                        .add(new FetchResponseData.NodeEndpoint()
                                .setNodeId(leader.broker().id())
                                .setHost(leader.endpoint().host())
                                .setPort(leader.endpoint().port())
                                .setRack(leader.broker().rack()));
            }
        }
    }

    private static List<PartitionData> addTopic(FetchResponseData reply, TopicRef topic) {
        FetchableTopicResponse answers =
                new FetchableTopicResponse().setTopic(topic.name()).setTopicId(topic.id());
        reply.responses().add(answers);
        return answers.partitions();
    }

    /** Partitions that got nothing for lack of room go first next time, so that a busy one starves no other. */
    private void prepareNextRequest(FetchSession session) {
        List<Cursor> served = new ArrayList<>();
        readings.forEach((cursor, reading) -> {
            if (reading.sizeBytes() > 0) {
                served.add(cursor);
            } else if (reading.more() || reading.redirects()) {
                session.keepDue(cursor);
            } else {
                cursor.watch();
            }
        });
        served.forEach(session::keepDue);
    }

    /** Releases the slices of a reply that will not be built. */
    void discard() {
        readings.values().forEach(Reading::release);
        readings.clear();
    }
}
