package io.klamm.network.connection;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The memory that all connections together may hold in request frames. Its monitor guards it and its accounts.
 *
 * <p>Large frames get three quarters of it at most, so that they never crowd out ordinary ones. Frames that each hold
 * a part and wait for more would wait for ever; so in each of the two classes, one frame at a time may overdraw.
 */
final class FrameBudget {
    /** Above this a frame is large. */
    static final int ORDINARY_FRAME_BYTES = 2 << 20;

    /** What one connection holds. */
    static final class Account {
        private final Runnable onRoom;
        private long heldBytes;

        /** @param onRoom says that a refused {@link #resize} is worth repeating; it only hands work over */
        Account(Runnable onRoom) {
            this.onRoom = onRoom;
        }
    }

    /** The frames of one class that wait, oldest first. */
    private static final class Line {
        final long limitBytes;
        final Set<Account> waiting = new LinkedHashSet<>();

        @Nullable
        Account overdrawn;

        Line(long limitBytes) {
            this.limitBytes = limitBytes;
        }

        @Nullable
        Account first() {
            return waiting.isEmpty() ? null : waiting.iterator().next();
        }

        void wakeFirst() {
            Account first = first();
            if (first != null) {
                first.onRoom.run();
            }
        }

        void forget(Account account) {
            waiting.remove(account);
            if (overdrawn == account) {
                overdrawn = null;
            }
        }
    }

    private final Line ordinary;
    private final Line large;
    private long usedBytes;

    FrameBudget(long limitBytes) {
        ordinary = new Line(limitBytes);
        large = new Line(limitBytes / 4 * 3);
    }

    synchronized long usedBytes() {
        return usedBytes;
    }

    /** Negative while a frame overdraws. */
    synchronized long freeBytes() {
        return ordinary.limitBytes - usedBytes;
    }

    /** Gives an empty account room for bytes that are only expected, as long as memory is plentiful. */
    synchronized boolean tryTakeAhead(Account account, int bytes) {
        if (usedBytes + bytes > ordinary.limitBytes / 4) {
            return false;
        }
        force(account, bytes);
        return true;
    }

    /** Lets the account hold {@code bytes} of a frame of {@code frameBytes}, or else puts it in line. */
    synchronized boolean resize(Account account, int bytes, int frameBytes) {
        Line line = frameBytes > ORDINARY_FRAME_BYTES ? large : ordinary;
        if (line.overdrawn != account) {
            line.waiting.add(account);
            boolean fits = usedBytes - account.heldBytes + bytes <= line.limitBytes;
            if (line.first() != account || (!fits && line.overdrawn != null)) {
                return false;
            }
            if (!fits) {
                line.overdrawn = account;
            }
            line.waiting.remove(account);
            line.wakeFirst();
        }
        force(account, bytes);
        return true;
    }

    /** For bytes that cannot be left in the socket. */
    synchronized void force(Account account, int bytes) {
        usedBytes += bytes - account.heldBytes;
        account.heldBytes = bytes;
    }

    /** Empties the account, and takes it out of line. */
    synchronized void release(Account account) {
        force(account, 0);
        ordinary.forget(account);
        large.forget(account);
        ordinary.wakeFirst();
        large.wakeFirst();
    }
}
