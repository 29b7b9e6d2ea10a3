package io.klamm.log.disk;

import java.io.IOException;
import java.nio.file.Path;

/** A segment holds bytes that are not what was written. The disk works, so only that partition suffers. */
public final class DamagedDataException extends IOException {
    private static final long serialVersionUID = 1;

    public DamagedDataException(Path file, long position, String cause) {
        super(file + " is damaged at byte " + position + ": " + cause);
    }
}
