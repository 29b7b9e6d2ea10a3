package io.klamm.network.counts;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.ApiMessage;
import org.jspecify.annotations.Nullable;

/** Counts the error codes in a reply of any API. The generated classes have no interface for them. */
public final class ReplyErrors {
    private static final ClassValue<List<Method>> GETTERS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
            return Arrays.stream(type.getMethods())
                    .filter(method -> method.getParameterCount() == 0)
                    .filter(method -> method.getReturnType() == short.class
                            ? method.getName().toLowerCase(Locale.ROOT).endsWith("errorcode")
                            : Collection.class.isAssignableFrom(method.getReturnType()) && holdsMessages(method))
                    .toList();
        }
    };

    private ReplyErrors() {}

    private static boolean holdsMessages(Method getter) {
        return !getter.getGenericReturnType()
                .getTypeName()
                .matches(".*<(java\\.lang\\..*|.*\\.Uuid|.*\\.RawTaggedField)>");
    }

    /** Produce is left out: its handler counts, since its reply cannot be walked without allocating. */
    public static void count(ApiMessage reply, ApiCounts counts) {
        if (reply instanceof FetchResponseData fetch) {
            countFetch(fetch, counts);
        } else if (!(reply instanceof ProduceResponseData)) {
            walk(reply, counts);
        }
    }

    private static void countFetch(FetchResponseData reply, ApiCounts counts) {
        counts.answered(reply.errorCode());
        for (int topic = 0; topic < reply.responses().size(); topic++) {
            List<FetchResponseData.PartitionData> partitions =
                    reply.responses().get(topic).partitions();
            for (int partition = 0; partition < partitions.size(); partition++) {
                counts.answered(partitions.get(partition).errorCode());
            }
        }
    }

    private static void walk(Object message, ApiCounts counts) {
        for (Method getter : GETTERS.get(message.getClass())) {
            Object value = read(getter, message);
            if (value instanceof Short code) {
                counts.answered(code);
            } else if (value instanceof Collection<?> parts) {
                parts.forEach(part -> walk(part, counts));
            }
        }
    }

    private static @Nullable Object read(Method getter, Object message) {
        try {
            return getter.invoke(message);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(getter + " is no plain getter", e);
        }
    }
}
