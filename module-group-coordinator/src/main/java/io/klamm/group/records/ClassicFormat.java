package io.klamm.group.records;

import io.klamm.coordinator.format.FieldReader;
import io.klamm.coordinator.format.FieldWriter;
import io.klamm.group.records.ClassicSnapshot.Profile;
import io.klamm.group.records.ClassicSnapshot.Seat;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * The value of a classic group. Kafka 3.9 writes v3, and so do we.
 *
 * <pre>
 * string protocol type | int32 generation | string protocol | string leader | int64 state time (v2+) | members
 * member: string id | string instance id (v3+) | string client id | string host | int32 rebalance time-out (v1+)
 *         | int32 session time-out | bytes subscription | bytes assignment
 * </pre>
 */
final class ClassicFormat {
    private static final int WITH_REBALANCE_TIMEOUT = 1;
    private static final int WITH_STATE_TIME = 2;
    private static final int WITH_INSTANCE_IDS = 3;
    private static final int FLEXIBLE = 4;

    private ClassicFormat() {}

    static byte[] value(ClassicSnapshot group) {
        FieldWriter out = new FieldWriter(WITH_INSTANCE_IDS)
                .string(group.protocolType())
                .int32(group.generation())
                .string(group.protocol())
                .string(group.leaderId())
                .int64(group.stateTimeMs())
                .int32(group.seats().size());
        for (Seat seat : group.seats()) {
            Profile member = seat.profile();
            out.string(member.memberId())
                    .string(member.instanceId())
                    .string(member.clientId())
                    .string(member.clientHost())
                    .int32(member.rebalanceTimeoutMs())
                    .int32(member.sessionTimeoutMs())
                    .bytes(seat.subscription().get())
                    .bytes(seat.assignment().get());
        }
        return out.toBytes();
    }

    /** Counts the fields that a client can make large. */
    static long leastBytes(ClassicSnapshot group) {
        long bytes = 0;
        for (Seat seat : group.seats()) {
            Profile member = seat.profile();
            bytes += member.memberId().length();
            bytes += member.instanceId() == null ? 0 : member.instanceId().length();
            bytes += member.clientId().length();
            bytes += seat.subscription().get().length;
            bytes += seat.assignment().get().length;
        }
        return bytes;
    }

    static ClassicSnapshot read(ByteBuffer value, @Nullable RebalanceCause cause) {
        FieldReader in = new FieldReader(value);
        short version = in.version(FLEXIBLE, FLEXIBLE);
        String protocolType = in.string();
        int generation = in.int32();
        String protocol = in.nullableString();
        String leaderId = in.nullableString();
        long stateTimeMs = version >= WITH_STATE_TIME ? in.int64() : ClassicSnapshot.NO_TIME;
        List<Seat> seats = new ArrayList<>();
        Set<String> memberIds = new HashSet<>();
        for (int left = in.count(); left > 0; left--) {
            Seat seat = readSeat(in, version);
            if (protocol == null || !memberIds.add(seat.profile().memberId())) {
                throw new IllegalArgumentException("it has members but no protocol, or one member twice");
            }
            seats.add(seat);
        }
        return new ClassicSnapshot(protocolType, generation, protocol, leaderId, stateTimeMs, seats, cause);
    }

    private static Seat readSeat(FieldReader in, short version) {
        String memberId = in.string();
        String instanceId = version >= WITH_INSTANCE_IDS ? in.nullableString() : null;
        String clientId = in.string();
        String clientHost = in.string();
        int rebalanceTimeoutMs = version >= WITH_REBALANCE_TIMEOUT ? in.int32() : -1;
        int sessionTimeoutMs = in.int32();
        Profile profile = new Profile(
                memberId,
                instanceId,
                clientId,
                clientHost,
                rebalanceTimeoutMs < 0 ? sessionTimeoutMs : rebalanceTimeoutMs,
                sessionTimeoutMs);
        Seat seat = new Seat(profile, Bytes.wrap(in.bytes()), Bytes.wrap(in.bytes()));
        in.tags();
        return seat;
    }
}
