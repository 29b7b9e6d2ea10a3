package io.klamm.metadata.identity;

import io.klamm.core.http.ReadyCheck;
import io.klamm.metadata.Images;
import jakarta.inject.Inject;
import java.util.Optional;

/** A broker that has lost its registration serves no partition until the controller admits it again. */
public final class Admission implements ReadyCheck {
    private final Images images;

    @Inject
    Admission(Images images) {
        this.images = images;
    }

    @Override
    public Optional<String> objection() {
        return images.current().admitted()
                ? Optional.empty()
                : Optional.of("The controller has yet to admit this broker again.");
    }
}
