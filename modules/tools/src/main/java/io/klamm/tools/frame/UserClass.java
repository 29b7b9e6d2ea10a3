package io.klamm.tools.frame;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import io.klamm.core.text.UserText;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * An instance of an operator's own class. Its methods are called by name, since the interfaces that it implements may
 * be those of Kafka's tools, in any release, which Klamm does not ship.
 */
public final class UserClass {
    private final Object instance;

    private UserClass(Object instance) {
        this.instance = instance;
    }

    /** Calls the constructor that has no parameters. */
    public static UserClass create(String flag, String className) {
        String what = "The class " + UserText.quote(className) + " of " + flag;
        try {
            return new UserClass(Class.forName(className, true, Utils.getContextOrKafkaClassLoader())
                    .getConstructor()
                    .newInstance());
        } catch (ClassNotFoundException e) {
            throw new ToolException(what + " is neither on the CLASSPATH nor in plugins/.");
        } catch (NoClassDefFoundError e) {
            throw new ToolException(what + " needs " + e.getMessage() + "; add the jar of that to the CLASSPATH.");
        } catch (NoSuchMethodException | IllegalAccessException | InstantiationException e) {
            throw new ToolException(what + " must be public, with a public constructor that has no parameters.");
        } catch (InvocationTargetException | LinkageError e) {
            throw new ToolException(what + " cannot be created", Throwables.getRootCause(e));
        }
    }

    public <T> T as(Class<T> type) {
        if (!type.isInstance(instance)) {
            throw new ToolException(instance.getClass().getName() + " does not implement " + type.getName() + ".");
        }
        return type.cast(instance);
    }

    /** The public method with that name and those parameters. */
    public Optional<Call> find(String name, Class<?>... parameters) {
        try {
            return Optional.of(new Call(instance, instance.getClass().getMethod(name, parameters)));
        } catch (NoSuchMethodException e) {
            return Optional.empty();
        }
    }

    /** As {@link #find}, for a method that it must have. */
    public Call method(String name, Class<?>... parameters) {
        return find(name, parameters)
                .orElseThrow(() -> new ToolException(instance.getClass().getName() + " has no public method " + name
                        + Stream.of(parameters).map(Class::getSimpleName).collect(joining(", ", "(", ")."))));
    }

    /** A method of the instance. */
    public record Call(Object instance, Method method) {
        public @Nullable Object with(Object... arguments) {
            try {
                return method.invoke(instance, arguments);
            } catch (IllegalAccessException | InvocationTargetException e) {
                throw new ToolException(
                        instance.getClass().getName() + "." + method.getName() + " failed",
                        requireNonNullElse(e.getCause(), e));
            }
        }
    }
}
