package io.klamm.group.state;

import java.util.concurrent.atomic.LongAdder;

/** What all groups of a broker count together. Any thread may add to it. */
final class GroupCounts {
    final LongAdder commits = new LongAdder();
    final LongAdder expirations = new LongAdder();
    final LongAdder deletions = new LongAdder();
    final LongAdder completedRebalances = new LongAdder();
}
