package io.klamm.group.state;

import io.klamm.metadata.PartitionId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who commits offsets, as the request has it.
 *
 * @param generation or the member's epoch; negative if the sender claims none
 * @param knowsMemberEpochs whether the request's version is one that members of the consumer protocol may use
 * @param partitions those of the commit that exist
 */
public record Committer(
        String memberId,
        @Nullable String instanceId,
        int generation,
        boolean knowsMemberEpochs,
        List<PartitionId> partitions) {}
