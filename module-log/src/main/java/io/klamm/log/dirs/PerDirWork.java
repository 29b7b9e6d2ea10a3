package io.klamm.log.dirs;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.BiConsumer;

/** Runs one task for each replica of each log dir, on threads of that dir, and waits for all. */
final class PerDirWork {
    private PerDirWork() {}

    static <T> void run(String name, int threadsPerDir, Map<LogDir, List<T>> items, BiConsumer<LogDir, T> task) {
        ThreadFactory threads = new ThreadFactoryBuilder()
                .setNameFormat("klamm-" + name + "-%d")
                .build();
        List<ExecutorService> pools = new ArrayList<>();
        List<CompletableFuture<Void>> tasks = new ArrayList<>();
        items.forEach((dir, ofDir) -> {
            ExecutorService pool = Executors.newFixedThreadPool(threadsPerDir, threads);
            pools.add(pool);
            ofDir.forEach(item -> tasks.add(CompletableFuture.runAsync(() -> task.accept(dir, item), pool)));
        });
        pools.forEach(ExecutorService::shutdown);
        pools.forEach(Uninterruptibles::awaitTerminationUninterruptibly);
        tasks.forEach(CompletableFuture::join);
    }
}
