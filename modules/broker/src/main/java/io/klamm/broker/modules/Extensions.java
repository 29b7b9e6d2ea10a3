package io.klamm.broker.modules;

import com.google.inject.CreationException;
import com.google.inject.Key;
import com.google.inject.Module;
import com.google.inject.ProvisionException;
import com.google.inject.spi.Elements;
import com.google.inject.spi.Message;
import io.klamm.config.BrokerConfig;
import io.klamm.core.lifecycle.BootException;
import io.klamm.core.plugin.Causes;
import io.klamm.core.spi.AccessControl;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All Klamm modules of one broker, checked against its own bindings and against each other. It is immutable. */
public final class Extensions {
    private final List<Extension> all;
    private final Set<Key<?>> ofBroker;

    /**
     * Asks each module for its bindings.
     *
     * @param broker Klamm's own bindings
     * @throws BootException that names the module at fault
     */
    public Extensions(FoundModules found, BrokerConfig config, Module broker) {
        found.keys();
        all = found.all().stream().map(module -> Extension.of(module, config)).toList();
        ofBroker = all.isEmpty() ? Set.of() : Extension.boundBy(Elements.getElements(broker));
        Map<Key<?>, Extension> binders = new HashMap<>();
        for (Extension extension : all) {
            for (Key<?> key : Extension.boundBy(extension.elements())) {
                check(extension, key, binders.putIfAbsent(key, extension), config);
            }
        }
    }

    private void check(Extension extension, Key<?> key, @Nullable Extension rival, BrokerConfig config) {
        Class<?> type = key.getTypeLiteral().getRawType();
        String claim =
                "The module " + extension.name() + (ofBroker.contains(key) ? " replaces " : " binds ") + type.getName();
        if (rival != null) {
            throw new BootException(claim + ", and so does " + rival.name() + "; keep one.");
        }
        if (ofBroker.contains(key) && !(type.isInterface() && type.getName().startsWith("io.klamm.core."))) {
            throw new BootException(claim + "; only an interface of io.klamm.core can be replaced.");
        }
        if (key.equals(Key.get(AccessControl.class)) && config.security().authorizes()) {
            throw new BootException(
                    claim + ", so authorizer.class.name would have no effect; unset it, or remove the module.");
        }
    }

    public List<Extension> all() {
        return all;
    }

    /** The interfaces whose bindings it replaces. */
    public List<Class<?>> replacedBy(Extension extension) {
        return Extension.boundBy(extension.elements()).stream()
                .filter(ofBroker::contains)
                .<Class<?>>map(key -> key.getTypeLiteral().getRawType())
                .toList();
    }

    public boolean controlAccess() {
        return all.stream().anyMatch(extension -> replacedBy(extension).contains(AccessControl.class));
    }

    public List<Module> bindings() {
        return all.stream()
                .map(extension -> Elements.getModule(extension.elements()))
                .toList();
    }

    /** Puts a failure of Guice down to the modules whose classes it mentions. One that mentions none is a bug of ours. */
    public <R> R blaming(Supplier<R> wiring) {
        try {
            return wiring.get();
        } catch (CreationException e) {
            throw blame(e, e.getErrorMessages());
        } catch (ProvisionException e) {
            throw blame(e, e.getErrorMessages());
        }
    }

    private RuntimeException blame(RuntimeException failure, Collection<Message> errors) {
        Message first = errors.iterator().next();
        Throwable cause = first.getCause();
        if (cause instanceof BootException explained) {
            return explained;
        }
        String mentions = failure.getMessage() + first.getSources();
        List<String> suspects = all.stream()
                .filter(each -> mentions.contains(each.module().getClass().getPackageName()))
                .map(Extension::name)
                .toList();
        return suspects.isEmpty()
                ? failure
                : new BootException(
                        "The module " + String.join(" or ", suspects) + " failed to start: "
                                + (cause == null ? first.getMessage() : Causes.of(cause) + "."),
                        failure);
    }
}
