package io.klamm.core.time;

import java.util.concurrent.Executor;

/** For requests that call a third party's code, which may block. There are {@code num.io.threads} of them. */
public interface PluginThreads extends Executor {}
