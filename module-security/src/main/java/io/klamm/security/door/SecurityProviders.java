package io.klamm.security.door;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.klamm.core.lifecycle.BootException;
import java.security.Provider;
import java.security.Security;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.security.auth.SecurityProviderCreator;
import org.apache.kafka.common.utils.Utils;

/** One broker's {@code security.providers}. They are the whole JVM's until the last broker that names them stops. */
final class SecurityProviders {
    private static final String KEY = "security.providers";

    /** The providers that brokers have registered, each as often as brokers use it. The class's monitor guards it. */
    private static final Multiset<String> IN_USE = HashMultiset.create();

    private final List<String> names = new ArrayList<>();

    /** Puts them first, in their order. Throws {@link BootException}. */
    void add(Map<String, String> settings) {
        int position = 1;
        for (String creatorName :
                Splitter.on(',').trimResults().omitEmptyStrings().split(settings.getOrDefault(KEY, ""))) {
            Provider provider = create(creatorName, settings);
            synchronized (SecurityProviders.class) {
                if (Security.insertProviderAt(provider, position++) > 0 || IN_USE.contains(provider.getName())) {
                    IN_USE.add(provider.getName());
                    names.add(provider.getName());
                }
            }
        }
    }

    void remove() {
        synchronized (SecurityProviders.class) {
            for (String name : names) {
                if (IN_USE.remove(name, 1) == 1) {
                    Security.removeProvider(name);
                }
            }
            names.clear();
        }
    }

    private static Provider create(String creatorName, Map<String, String> settings) {
        try {
            SecurityProviderCreator creator = Utils.newInstance(creatorName, SecurityProviderCreator.class);
            creator.configure(settings);
            return creator.getProvider();
        } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
            throw new BootException(KEY + " names " + creatorName + ", which gives no provider: " + e + ".", e);
        }
    }
}
