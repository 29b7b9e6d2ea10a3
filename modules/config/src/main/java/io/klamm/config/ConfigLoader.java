package io.klamm.config;

import io.klamm.config.check.Remarks;
import io.klamm.config.layer.Findings;
import io.klamm.config.layer.Setting;
import io.klamm.config.layer.Settings;
import io.klamm.config.source.HoconWriter;
import io.klamm.config.source.Providers;
import io.klamm.config.source.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads a broker's settings from their sources. It opens no store or folder that they name, and looks up no host. */
public final class ConfigLoader {
    private ConfigLoader() {}

    /**
     * Takes the file, then the environment, then the overrides, each overruling those before.
     *
     * @param overrides each of the form {@code key=value}
     * @throws InvalidConfigException with every error
     */
    public static LoadedConfig load(Path file, List<String> overrides, Map<String, String> environment) {
        return load(file, overrides, environment, Set.of());
    }

    /** Likewise, with no warning for the {@code moduleKeys}, which their modules check. */
    public static LoadedConfig load(
            Path file, List<String> overrides, Map<String, String> environment, Set<String> moduleKeys) {
        Findings findings = new Findings();
        List<Setting> written = new ArrayList<>(read(file, environment, findings));
        written.addAll(Sources.environment(environment, findings));
        written.addAll(Sources.overrides(overrides, findings));
        return check(written, environment, moduleKeys, findings);
    }

    /**
     * The file as HOCON that needs no other file or variable. A config provider's placeholders stay placeholders.
     *
     * @throws InvalidConfigException with every error
     */
    public static String convert(Path file, Map<String, String> environment, Consumer<String> warnings) {
        Findings findings = new Findings();
        List<Setting> written = read(file, environment, findings);
        check(written, environment, Set.of(), findings).warnings().forEach(warnings);
        return HoconWriter.write(written);
    }

    private static List<Setting> read(Path file, Map<String, String> environment, Findings findings) {
        return Sources.file(file, environment, findings)
                .orElseThrow(() -> new InvalidConfigException(findings.errors(), findings.warnings()));
    }

    private static LoadedConfig check(
            List<Setting> written, Map<String, String> environment, Set<String> moduleKeys, Findings findings) {
        Settings settings = new Settings(Providers.fill(written, environment, findings), findings);
        Remarks.run(settings, moduleKeys, PluginConfig.hasThirdParty(PluginConfig.allIn(settings)), findings);
        return new LoadedConfig(BrokerConfig.checked(settings, findings), findings.warnings());
    }
}
