package io.klamm.group.records;

import org.jspecify.annotations.Nullable;

/** A record of {@code __consumer_offsets}. A null value deletes what its key names. */
public sealed interface GroupRecord permits GroupRecord.Offset, GroupRecord.Classic, ConsumerGroupRecord {
    String groupId();

    /** How far a group has read one partition. */
    record Offset(
            String groupId,
            String topic,
            int partition,
            @Nullable CommittedOffset value) implements GroupRecord {}

    /** Who belongs to a classic group. */
    record Classic(String groupId, @Nullable ClassicSnapshot value) implements GroupRecord {}
}
