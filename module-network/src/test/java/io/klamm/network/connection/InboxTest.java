package io.klamm.network.connection;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.UnpooledByteBufAllocator;
import org.junit.jupiter.api.Test;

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
        for (int missing = FRAME_BYTES - Integer.BYTES; missing > 0; missing--) {
            inbox.bufferToFill().writeByte(0);
        }
        assertThat(inbox.hasFrame(false, FRAME_BYTES)).isTrue();
        inbox.discard();
    }
}
