package io.klamm.broker.adopt;

/** Takes what a check finds, one sentence at a time. */
public interface Report {
    /** Something that stops a start, or that would be lost. */
    void error(String sentence);

    /** Something that would be different under Klamm, or that must be done before it starts. */
    void warn(String sentence);

    /** What was read. */
    void found(String sentence);
}
