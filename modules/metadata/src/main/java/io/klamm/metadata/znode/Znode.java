package io.klamm.metadata.znode;

import org.jspecify.annotations.Nullable;

/**
 * A znode as it was read. A zxid numbers a ZooKeeper transaction, and only grows; a version restarts when the node is
 * made again.
 *
 * @param text its data, which in Kafka's layout is always UTF-8
 * @param owner the session that an ephemeral node lives and dies with, otherwise 0
 */
public record Znode(
        @Nullable String text,
        int version,
        long createdZxid,
        long modifiedZxid,
        long createdMs,
        long owner,
        int childCount) {

    public Znode withoutText() {
        return new Znode(null, version, createdZxid, modifiedZxid, createdMs, owner, childCount);
    }
}
