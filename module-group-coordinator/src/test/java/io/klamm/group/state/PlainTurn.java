package io.klamm.group.state;

import io.klamm.coordinator.machine.Alarm;
import io.klamm.coordinator.machine.Staging;
import io.klamm.coordinator.machine.Turn;
import io.klamm.group.records.GroupRecord;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.protocol.Errors;

/** A turn for tests of membership, which writes only replicated records, and none in a transaction. */
public interface PlainTurn extends Turn<GroupRecord> {
    @Override
    default Errors writeUnreplicated(List<GroupRecord> records) {
        throw new UnsupportedOperationException();
    }

    @Override
    default Staging stage(long producerId, short producerEpoch, List<GroupRecord> records) {
        throw new UnsupportedOperationException();
    }

    @Override
    default int epoch() {
        throw new UnsupportedOperationException();
    }

    @Override
    default void afterCommit(Runnable action) {
        throw new UnsupportedOperationException();
    }

    @Override
    default Consumer<Alarm<GroupRecord>> mailbox() {
        throw new UnsupportedOperationException();
    }
}
