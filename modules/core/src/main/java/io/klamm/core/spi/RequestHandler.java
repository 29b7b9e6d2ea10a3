package io.klamm.core.spi;

import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;

/**
 * Serves an API of Kafka's that Klamm does not, which ApiVersions then advertises. Add it to Guice's set of this type.
 * The messages are the generated classes of the broker's {@code kafka-clients}.
 */
public interface RequestHandler {
    ApiKeys api();

    short minVersion();

    short maxVersion();

    /**
     * It is called off the network threads, for a client that has logged in, and must itself ask {@link AccessControl}.
     * A failure closes the connection.
     *
     * @param request the API's {@code *RequestData}, whose buffers last until the result completes
     * @return its {@code *ResponseData}
     */
    CompletionStage<? extends ApiMessage> handle(AuthorizableRequestContext context, ApiMessage request);
}
