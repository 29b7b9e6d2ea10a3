package io.klamm.log;

/** Whether the calling thread can wait for a disk or run long. */
public enum Blocking {
    /**
     * The caller is an event loop. Where the work needs an fsync, a roll, heavy decompression, a cold file or a lock
     * that such work holds, the log changes nothing and answers that it would block.
     */
    FORBIDDEN,
    ALLOWED
}
