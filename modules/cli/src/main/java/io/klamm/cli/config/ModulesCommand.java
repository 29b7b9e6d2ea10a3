package io.klamm.cli.config;

import io.klamm.broker.modules.Extension;
import io.klamm.broker.modules.Extensions;
import io.klamm.broker.wiring.WiredBroker;
import io.klamm.config.BrokerConfig;
import io.klamm.config.PluginConfig;
import io.klamm.core.plugin.PluginFolders;
import io.klamm.core.spi.ModuleService;
import io.klamm.core.spi.RequestHandler;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code klamm modules}: shows what a start would load besides Klamm, without starting any of it. */
@Command(
        name = "modules",
        description = "Lists the modules and plug-ins that a start would load, and what each replaces.")
public final class ModulesCommand implements Callable<Integer> {
    private final Verdict verdict = new Verdict();

    @Mixin
    private ConfigInput input = new ConfigInput();

    ModulesCommand() {}

    @Override
    public Integer call() {
        return verdict.of(() -> {
            BrokerConfig config = input.load(verdict::warn);
            Extensions extensions = WiredBroker.extensionsOf(config);
            extensions.all().forEach(extension -> describe(extension, extensions.replacedBy(extension)));
            config.plugins().all().forEach(this::describe);
            if (extensions.all().isEmpty() && config.plugins().all().isEmpty()) {
                verdict.out.println("No module is installed, and " + input.file() + " names no plug-in.");
            }
        });
    }

    private void describe(Extension extension, List<Class<?>> replaced) {
        verdict.out.println("module " + extension.name() + " from "
                + PluginFolders.placeOf(extension.module().getClass()));
        replaced.forEach(type -> verdict.out.println("  replaces " + type.getName()));
        for (Class<?> type : List.of(RequestHandler.class, ModuleService.class)) {
            if (extension.adds(type) > 0) {
                verdict.out.println("  adds " + extension.adds(type) + " " + type.getSimpleName());
            }
        }
        // A password prints as [hidden].
        new TreeMap<>(extension.module().keys().configKeys())
                .forEach((name, key) -> verdict.out.println(
                        "  " + name + " = " + extension.settings().values().get(name)
                                + (key.documentation == null ? "" : "  # " + key.documentation)));
    }

    private void describe(PluginConfig.Choice choice) {
        Class<?> found = PluginFolders.find(Thread.currentThread().getContextClassLoader(), choice);
        verdict.out.println("plug-in " + found.getName() + " from " + PluginFolders.placeOf(found));
        verdict.out.println("  named by " + choice.key());
    }
}
