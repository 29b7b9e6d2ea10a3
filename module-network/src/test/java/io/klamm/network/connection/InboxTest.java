package io.klamm.network.connection;

import org.junit.jupiter.api.Test;
import static org.assertj.core.api.Assertions.assertThat;
import io.netty.buffer.UnpooledByteBufAllocator;

class InboxTest {
    private static final int FRAME_BYTES = 64;

    @Test
    void bytesBeyondAFullBufferAreKeptAndReadingStaysOffUntilTheyAreHandled() {
        Inbox inbox = new Inbox(UnpooledByteBufAllocator.DEFAULT, new FrameBudget(1 << 20), 1 << 20, () -> {});
        int frames = Inbox.SMALL_BYTES / FRAME_BYTES + 1;
        for (int frame = 0; frame < frames; frame++) {
            inbox.bufferToFill().writeInt(FRAME_BYTES - Integer.BYTES).writeZero(FRAME_BYTES - Integer.BYTES);
        }
        inbox.bufferToFill().writeInt(FRAME_BYTES - Integer.BYTES);

        for (int frame = 0; frame < frames; frame++) {
            assertThat(inbox.makeRoom(false)).isFalse();
            assertThat(inbox.hasFrame(false, FRAME_BYTES)).isTrue();
            inbox.consumeFrame();
        }
        assertThat(inbox.makeRoom(true)).isTrue();
        inbox.bufferToFill().writeZero(FRAME_BYTES - Integer.BYTES);
        assertThat(inbox.hasFrame(false, FRAME_BYTES)).isTrue();
        inbox.discard();
    }
}
