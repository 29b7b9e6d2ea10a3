package io.klamm.core.api;

import java.nio.channels.FileChannel;
import org.apache.kafka.common.record.internal.BaseRecords;
import org.apache.kafka.common.record.internal.RecordsSend;

/**
 * Record batches that stay in their file until the network module sends them from there. The file stays open until the
 * slice is released, which whoever holds it last does exactly once. A reply takes over the slices inside it.
 */
public record FileSlice(FileChannel channel, long position, int sizeInBytes, Runnable onRelease)
        implements BaseRecords {
    public void release() {
        onRelease.run();
    }

    @Override
    public RecordsSend<? extends BaseRecords> toSend() {
        throw new UnsupportedOperationException("a file slice is sent by Netty, not by kafka-clients' network layer");
    }
}
