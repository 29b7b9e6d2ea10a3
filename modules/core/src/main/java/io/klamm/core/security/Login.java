package io.klamm.core.security;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.jspecify.annotations.Nullable;

/** One SASL exchange with a client. */
public interface Login {
    /** Call it again only when the last result has come. That comes on any thread, and is never an exception. */
    CompletionStage<Step> evaluate(byte[] token);

    /** What a token has led to. */
    sealed interface Step {
        /** The exchange goes on. */
        record Challenge(ByteBuffer token) implements Step {}

        /**
         * The client has proved who it is.
         *
         * @param token null if the mechanism has no last word
         * @param lifetimeMs until it has to log in again; 0 for never
         */
        record Verified(@Nullable ByteBuffer token, KafkaPrincipal principal, long lifetimeMs) implements Step {}

        /** Nothing is known of the client, which should connect again. */
        record Postponed() implements Step {}

        /** The login has failed, and the client may be told {@code message}. */
        record Failed(String message) implements Step {}
    }
}
