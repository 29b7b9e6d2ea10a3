package io.klamm.network.connection;

import com.google.common.util.concurrent.MoreExecutors;
import io.klamm.core.quota.ThreadTime;
import io.klamm.core.time.PluginThreads;
import java.util.concurrent.Executor;

/**
 * Stands in for one connection's loop while the authorizer may block, so that it holds up no other connection. Tasks
 * run one after the other, on the threads for plug-ins. Any thread may call it.
 */
final class Sidetrack implements Executor {
    private final Executor inTurn;

    Sidetrack(PluginThreads threads) {
        inTurn = MoreExecutors.newSequentialExecutor(threads);
    }

    @Override
    public void execute(Runnable task) {
        inTurn.execute(ThreadTime.handOver(task));
    }
}
