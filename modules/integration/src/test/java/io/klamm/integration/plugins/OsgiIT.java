package io.klamm.integration.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.klamm.core.plugin.PluginFolders;
import io.klamm.integration.fixture.Distribution;
import io.klamm.testkit.TestBroker;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.felix.framework.FrameworkFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWiring;

/** Klamm's jars as bundles in Apache Felix, beside the tarball's libraries. The host supplies those that are no bundles. */
class OsgiIT {
    /** SLF4J asks for a mediator that finds its backend, which resolving does not need. */
    private static final String MEDIATOR =
            "osgi.extender;osgi.extender=osgi.serviceloader.processor;version:Version=1.0,"
                    + "osgi.extender;osgi.extender=osgi.serviceloader.registrar;version:Version=1.0";

    @Test
    void everyJarResolvesAndExportsWhatItsModuleDoes(@TempDir Path storage) throws Exception {
        List<Path> jars = new ArrayList<>();
        try (Stream<Path> libs = Files.list(Distribution.shared().home().resolve("libs"))) {
            libs.forEach(jars::add);
        }
        jars.add(Path.of(PluginFolders.placeOf(TestBroker.class)));
        Set<String> ofHost = new TreeSet<>();
        List<Path> bundles = new ArrayList<>();
        for (Path jar : jars) {
            if (isKlamm(jar) || isBundle(jar)) {
                bundles.add(jar);
            } else {
                ofHost.addAll(moduleOf(jar).packages());
            }
        }
        Framework felix = new FrameworkFactory()
                .newFramework(Map.of(
                        Constants.FRAMEWORK_STORAGE,
                        storage.toString(),
                        Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                        String.join(",", ofHost),
                        Constants.FRAMEWORK_SYSTEMCAPABILITIES_EXTRA,
                        MEDIATOR,
                        "felix.service.urlhandlers",
                        "false"));
        felix.start();
        try {
            Map<Path, Bundle> installed = new TreeMap<>();
            for (Path jar : bundles) {
                installed.put(jar, felix.getBundleContext().installBundle("reference:" + jar.toUri()));
            }
            Map<Path, Bundle> ours = Maps.filterKeys(installed, OsgiIT::isKlamm);
            assertThat(ours.values())
                    .extracting(Bundle::getSymbolicName)
                    .contains("io.klamm.broker", "io.klamm.zookeeper", "io.klamm.testkit");
            for (Map.Entry<Path, Bundle> each : ours.entrySet()) {
                check(each.getValue(), moduleOf(each.getKey()));
            }
        } finally {
            felix.stop();
            felix.waitForStop(0);
        }
    }

    private static void check(Bundle bundle, ModuleDescriptor module) throws BundleException, ClassNotFoundException {
        // Unlike a plain resolve, this tells what is missing.
        bundle.start();

        assertThat(bundle.getSymbolicName()).isEqualTo(module.name());
        assertThat(bundle.adapt(BundleWiring.class).getCapabilities(BundleRevision.PACKAGE_NAMESPACE))
                .as("the exports of %s", module.name())
                .extracting(export -> export.getAttributes().get(BundleRevision.PACKAGE_NAMESPACE))
                .containsExactlyInAnyOrderElementsOf(module.exports().stream()
                        .map(ModuleDescriptor.Exports::source)
                        .toList());
    }

    private static boolean isKlamm(Path jar) {
        return jar.getFileName().toString().startsWith("klamm-");
    }

    private static boolean isBundle(Path file) throws IOException {
        try (JarFile jar = new JarFile(file.toFile())) {
            return jar.getManifest() != null
                    && jar.getManifest().getMainAttributes().getValue(Constants.BUNDLE_SYMBOLICNAME) != null;
        }
    }

    private static ModuleDescriptor moduleOf(Path jar) {
        return ModuleFinder.of(jar).findAll().iterator().next().descriptor();
    }
}
