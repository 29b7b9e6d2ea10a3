package io.klamm.quota.client;

import com.google.common.primitives.Ints;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.types.Schema;

/** Writes the throttle time into a reply of any API. The generated classes have no interface for it. */
final class ThrottleTimes {
    private static final ClassValue<Optional<Method>> SETTERS = new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> type) {
            return Arrays.stream(type.getMethods())
                    .filter(method -> method.getName().equals("setThrottleTimeMs"))
                    .findFirst();
        }
    };

    private ThrottleTimes() {}

    /** Does nothing for a version without the field. The codecs of the oldest versions leave it out themselves. */
    static void set(ApiMessage reply, short version, int throttleMs) {
        ApiKeys api = ApiKeys.forId(reply.apiKey());
        Schema schema = api.messageType
                .responseSchemas()[Ints.constrainToRange(version, api.oldestVersion(), api.latestVersion())];
        Method setter = SETTERS.get(reply.getClass()).orElse(null);
        if (setter == null || schema.get("throttle_time_ms") == null) {
            return;
        }
        try {
            setter.invoke(reply, throttleMs);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The reply to " + api.name + " takes no throttle time", e);
        }
    }
}
