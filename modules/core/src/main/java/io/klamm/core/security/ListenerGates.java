package io.klamm.core.security;

import java.util.concurrent.CompletionStage;

/** Keeps each listener shut until the authorizer is ready for it. The security module provides it. */
public interface ListenerGates {
    /** Ask in {@code Stage.SERVE}. It fails with a {@link io.klamm.core.lifecycle.BootException}. */
    CompletionStage<Void> ready(String listenerName);
}
