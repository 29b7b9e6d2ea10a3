package io.klamm.core.plugin;

import com.google.common.base.CharMatcher;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/** Puts a third party's failure into the words of one line. */
public final class Causes {
    private Causes() {}

    /** Without the wrappers of reflection and futures, and without a closing full stop. */
    public static String of(Throwable failure) {
        Throwable cause = unwrapped(failure);
        String words = cause instanceof NoClassDefFoundError
                ? "it needs the class " + String.valueOf(cause.getMessage()).replace('/', '.') + ", which is missing"
                : cause.getClass().getSimpleName() + (cause.getMessage() == null ? "" : ": " + cause.getMessage());
        return CharMatcher.anyOf(". ").trimTrailingFrom(CharMatcher.whitespace().collapseFrom(words, ' '));
    }

    public static Throwable unwrapped(Throwable failure) {
        boolean wraps = failure instanceof InvocationTargetException
                || failure instanceof ExceptionInInitializerError
                || failure instanceof CompletionException
                || failure instanceof ExecutionException;
        Throwable cause = failure.getCause();
        return wraps && cause != null ? unwrapped(cause) : failure;
    }
}
