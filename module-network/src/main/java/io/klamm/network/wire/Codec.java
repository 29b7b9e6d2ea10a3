package io.klamm.network.wire;

import java.util.function.Consumer;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Readable;
import org.apache.kafka.common.protocol.Writable;

/** One version of one API on the wire, without the headers. */
public interface Codec {
    /** Throws an unchecked exception of any kind if the bytes are no such request. */
    ApiMessage read(Readable in);

    Body encode(ApiMessage reply);

    /**
     * A reply that is measured, and ready to be written once.
     *
     * @param bufferedBytes the part of {@code sizeBytes} that is not sent from files
     */
    record Body(int sizeBytes, int bufferedBytes, Consumer<Writable> writer) {}

    /** The codec that {@code kafka-clients} generates. */
    static Codec standard(ApiKeys api, int version) {
        return new StandardCodec(api, (short) version);
    }
}
