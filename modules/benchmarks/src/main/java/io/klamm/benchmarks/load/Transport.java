package io.klamm.benchmarks.load;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Moves bytes over a socket that never blocks. */
interface Transport {
    /** A buffer of the kind that this transport handles fastest. */
    ByteBuffer allocate(int bytes);

    /** Takes what has arrived, as far as it fits. */
    void read(ByteBuffer into) throws IOException;

    /** Whether a read would yield bytes although the socket has none. */
    boolean holdsInput();

    /** Returns whether everything has reached the socket. */
    boolean write(ByteBuffer from) throws IOException;
}
