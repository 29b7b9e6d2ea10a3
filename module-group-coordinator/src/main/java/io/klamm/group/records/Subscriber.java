package io.klamm.group.records;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.util.Objects;
import org.apache.kafka.common.utils.Bytes;
import org.jspecify.annotations.Nullable;

/**
 * What a member of a consumer group has said of itself.
 *
 * @param regex empty if it subscribes by name alone
 * @param assignor null if it leaves the choice to others
 * @param classic null unless it speaks the classic protocol
 */
public record Subscriber(
        @Nullable String instanceId,
        @Nullable String rackId,
        String clientId,
        String clientHost,
        ImmutableSet<String> topics,
        String regex,
        int rebalanceTimeoutMs,
        @Nullable String assignor,
        @Nullable Classic classic) {

    /** What it takes to put a member back into a classic group. Its favourite protocol is the first. */
    public record Classic(int sessionTimeoutMs, ImmutableMap<String, Bytes> protocols) {}

    /** Whether an assignment that suits one suits the other. */
    public boolean wantsSameAs(Subscriber other) {
        return topics.equals(other.topics) && regex.equals(other.regex) && Objects.equals(assignor, other.assignor);
    }
}
