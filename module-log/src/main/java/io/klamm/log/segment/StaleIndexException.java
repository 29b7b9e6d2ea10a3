package io.klamm.log.segment;

import java.io.IOException;

/** An index does not match its segment, and has to be rebuilt from it. */
public final class StaleIndexException extends IOException {
    private static final long serialVersionUID = 1;

    private final transient SegmentName segment;

    StaleIndexException(SegmentName segment) {
        super("An index of " + segment.file(SegmentName.LOG) + " is missing or does not match it");
        this.segment = segment;
    }

    public SegmentName segment() {
        return segment;
    }
}
