package io.klamm.core.tags;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.protocol.Message;

/**
 * A group's latest rebalances, as the {@link KlammTag} of a group in DescribeGroups or ConsumerGroupDescribe.
 *
 * <pre>
 * utf cause | uint8 count | count * int64 age
 * </pre>
 *
 * @param cause of the last one; empty if none is known
 * @param agesMs how long ago each began, by the coordinator's clock, the latest first
 */
public record Rebalances(String cause, List<Long> agesMs) {
    /** How many a coordinator remembers. */
    public static final int REMEMBERED = 10;

    private static final int MAX_CAUSE_CHARS = 4_000;

    public void addTo(Message group) {
        KlammTag.write(group, out -> {
            out.writeUTF(cause.substring(0, Math.min(cause.length(), MAX_CAUSE_CHARS)));
            out.writeByte(agesMs.size());
            for (long ageMs : agesMs) {
                out.writeLong(ageMs);
            }
        });
    }

    public static Optional<Rebalances> in(Message group) {
        return KlammTag.read(group, in -> {
            String cause = in.readUTF();
            List<Long> agesMs = new ArrayList<>();
            for (int left = in.readUnsignedByte(); left > 0; left--) {
                agesMs.add(in.readLong());
            }
            return new Rebalances(cause, agesMs);
        });
    }
}
