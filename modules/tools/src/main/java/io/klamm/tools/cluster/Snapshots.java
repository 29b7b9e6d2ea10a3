package io.klamm.tools.cluster;

import io.klamm.metadata.mirror.Mirror;
import io.klamm.metadata.mirror.MirrorBuilder;
import io.klamm.metadata.session.TreeWatch;
import io.klamm.metadata.session.Visit;
import io.klamm.metadata.znode.Znodes;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Reads znodes into the mirror that a broker would have of them, so that the broker's rules apply to it. */
public final class Snapshots {
    private Snapshots() {}

    /** The roots must lie among those of a broker's mirror. A znode that cannot be read counts as it does there. */
    public static Mirror of(Visit visit, Collection<String> roots) {
        return new MirrorBuilder(broker -> false, (path, problem) -> {})
                .apply(new TreeWatch.Changes(visit.trees(roots), Set.of(), Set.of()))
                .mirror();
    }

    /** The live brokers, and every topic. */
    public static Mirror ofTopics(Visit visit) {
        return of(
                visit,
                List.of(
                        Znodes.BROKERS,
                        Znodes.INCARNATIONS,
                        Znodes.TOPICS,
                        Znodes.TOPIC_CONFIGS,
                        Znodes.TOPIC_IDENTITIES,
                        Znodes.DELETE_REQUESTS));
    }
}
