package io.klamm.tools.produce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** Reads lines that end in LF, CR or both. Each char stands for one byte, so text in any encoding stays as it is. */
final class Lines {
    private static final int BUFFER_BYTES = 64 << 10;

    private final InputStream in;
    private final int maxBytes;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private int position;
    private int limit;
    private boolean afterReturn;

    Lines(InputStream in, int maxBytes) {
        this.in = in;
        this.maxBytes = maxBytes;
    }

    /** Null at the end. A line that is too long is passed over, and is never held whole. */
    @Nullable
    String next() throws IOException {
        line.reset();
        long lengthBytes = 0;
        boolean ended = false;
        while (!ended && fill()) {
            if (afterReturn && buffer[position] == '\n') {
                position++;
            }
            int start = position;
            while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            lengthBytes += position - start;
            if (lengthBytes <= maxBytes) {
                line.write(buffer, start, position - start);
            }
            ended = position < limit;
            afterReturn = ended && buffer[position++] == '\r';
        }
        if (lengthBytes > maxBytes) {
            throw new RecordTooLargeException("it has " + lengthBytes + " bytes, and max.request.size is " + maxBytes);
        }
        return ended || lengthBytes > 0 ? line.toString(ISO_8859_1) : null;
    }

    private boolean fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = Math.max(0, in.read(buffer));
        }
        return position < limit;
    }
}
