package io.klamm.network.connection;

import io.klamm.core.api.FileSlice;
import java.nio.ByteBuffer;
import org.apache.kafka.common.protocol.Writable;
import org.apache.kafka.common.record.internal.BaseRecords;

/** Where a reply goes that nobody will read. Writing it here is what finds and releases its file slices. */
enum Discard implements Writable {
    INSTANCE;

    @Override
    public void writeRecords(BaseRecords records) {
        if (records instanceof FileSlice slice) {
            slice.release();
        }
    }

    @Override
    public void writeByte(byte value) {}

    @Override
    public void writeShort(short value) {}

    @Override
    public void writeInt(int value) {}

    @Override
    public void writeLong(long value) {}

    @Override
    public void writeDouble(double value) {}

    @Override
    public void writeByteArray(byte[] bytes) {}

    @Override
    public void writeUnsignedVarint(int value) {}

    @Override
    public void writeByteBuffer(ByteBuffer bytes) {}

    @Override
    public void writeVarint(int value) {}

    @Override
    public void writeVarlong(long value) {}
}
