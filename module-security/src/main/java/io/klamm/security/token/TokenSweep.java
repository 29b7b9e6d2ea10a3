package io.klamm.security.token;

import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.time.Scheduler;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.session.Write;
import jakarta.inject.Inject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** On the controller, removes the tokens that have ended. They are refused from that moment on, swept or not. */
public final class TokenSweep implements Service {
    private final Tokens tokens;
    private final Mirrors mirrors;
    private final AdminWriter writer;
    private final LocalBroker local;
    private final Scheduler scheduler;
    private Scheduler.@Nullable Cancellable chore;

    @Inject
    TokenSweep(Tokens tokens, Mirrors mirrors, AdminWriter writer, LocalBroker local, Scheduler scheduler) {
        this.tokens = tokens;
        this.mirrors = mirrors;
        this.writer = writer;
        this.local = local;
        this.scheduler = scheduler;
    }

    @Override
    public Stage stage() {
        return Stage.CONTROLLER;
    }

    @Override
    public void start() {
        if (tokens.config.secret().isPresent()) {
            chore = scheduler.choreEvery(tokens.config.expiryCheckIntervalMs(), this::sweep);
        }
    }

    @Override
    public void stop() {
        if (chore != null) {
            chore.cancel();
        }
    }

    /** A token that has ended cannot be renewed, so the writes need no condition. */
    private void sweep() {
        List<String> paths = Tokens.allIn(mirrors.latest())
                .filter(tokens::isOver)
                .map(token -> Tokens.pathOf(token.tokenId()))
                .toList();
        if (mirrors.current().controllerId() == local.id()) {
            writer.<String, String>run(
                    paths,
                    AdminWriter.Mode.READ_BACK,
                    mirror -> path -> new AdminWriter.Change<>(
                            mirror.entities().get(path) == null ? List.of() : List.of(Write.delete(path)), path));
        }
    }
}
