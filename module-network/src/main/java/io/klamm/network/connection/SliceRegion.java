package io.klamm.network.connection;

import io.klamm.core.api.FileSlice;
import io.netty.buffer.ByteBuf;
import io.netty.channel.DefaultFileRegion;
import io.netty.channel.MessageSizeEstimator;

/** A file slice on its way to the socket by {@code sendfile}. */
final class SliceRegion extends DefaultFileRegion {
    /** Netty's own estimate of a region is zero bytes, which would let replies pile up without back-pressure. */
    static final MessageSizeEstimator SIZES = () -> message -> message instanceof SliceRegion region
            ? region.slice.sizeInBytes()
            : message instanceof ByteBuf bytes ? bytes.readableBytes() : 0;

    private final FileSlice slice;

    SliceRegion(FileSlice slice) {
        super(slice.channel(), slice.position(), slice.sizeInBytes());
        this.slice = slice;
    }

    /** Netty's would close the segment's file. */
    @Override
    protected void deallocate() {
        slice.release();
    }
}
