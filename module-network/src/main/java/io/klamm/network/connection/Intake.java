package io.klamm.network.connection;

import io.klamm.core.tags.KlammTag;
import io.klamm.core.text.UserText;
import io.klamm.network.counts.RequestCounts;
import io.klamm.network.counts.Sampler;
import io.klamm.network.counts.SocketCounts;
import io.klamm.network.dispatch.Route;
import io.klamm.network.wire.MalformedRequestException;
import io.klamm.network.wire.NoRoomException;
import io.klamm.network.wire.RequestReader;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.jspecify.annotations.Nullable;

/** Decodes a connection's frames into requests, and counts them. Its loop owns it. */
final class Intake {
    private final Connection connection;
    private final Muzzle muzzle;
    private final RequestCounts counts;
    private final Sampler sampler = new Sampler();
    private String clientId = "";
    private SocketCounts.@Nullable Software software;
    /** When the first frame was seen to be whole, if it has had to wait since; otherwise 0. */
    private long frameSeenNanos;

    private boolean left;

    Intake(Connection connection, Muzzle muzzle, RequestCounts counts) {
        this.connection = connection;
        this.muzzle = muzzle;
        this.counts = counts;
    }

    /** The first frame is whole, and its turn has not come. */
    void keepWaiting() {
        if (frameSeenNanos == 0) {
            frameSeenNanos = System.nanoTime();
        }
    }

    /** Reads the rest of a frame, after its API's key and version, into {@code burst}. */
    void decode(Route route, RequestReader in, Burst burst) {
        int weight = route.api() == ApiKeys.PRODUCE ? sampler.nextWeight() : 1;
        long startNanos = weight > 0 ? System.nanoTime() : 0;
        muzzle.aboutToDecode(route);
        int restBytes = in.remaining();
        int correlationId = route.isBare() ? 0 : in.readInt();
        clientId = route.isBare() ? clientId : in.readClientId(clientId);
        ApiMessage request = readBody(route, in);
        Exchange exchange = new Exchange(
                connection,
                route,
                correlationId,
                clientId,
                route.handler().expectsReply(request),
                counts.of(route.api(), request));
        count(exchange, request, weight, restBytes + (route.isBare() ? 0 : 2 * Short.BYTES), startNanos);
        exchange.meterWith(muzzle.meter(exchange, request, restBytes));
        burst.add(exchange, request, in.heapBytesIfLarge() > 0);
    }

    void clientLeft() {
        left = true;
        connection.session().counts().left(software);
    }

    private static ApiMessage readBody(Route route, RequestReader in) {
        if (route.tagsInRequestHeader()) {
            in.skipTaggedFields();
        }
        if (route.api() == ApiKeys.LIST_OFFSETS) {
            in.keepTag(KlammTag.NUMBER);
        }
        try {
            return route.codec().read(in);
        } catch (NoRoomException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new MalformedRequestException(route + ": " + UserText.quote(e.getMessage()));
        }
    }

    private void count(Exchange exchange, ApiMessage request, int weight, int sizeBytes, long startNanos) {
        if (weight > 0 && exchange.route.api() == ApiKeys.PRODUCE) {
            sampler.timed(startNanos);
        }
        exchange.arrived(weight, sizeBytes, frameSeenNanos == 0 ? startNanos : frameSeenNanos, startNanos);
        frameSeenNanos = 0;
        SocketCounts socket = connection.session().counts();
        socket.received(Integer.BYTES + sizeBytes);
        if (software == null && !left && request instanceof ApiVersionsRequestData greeting) {
            software = socket.greeted(greeting.clientSoftwareName(), greeting.clientSoftwareVersion());
        }
    }
}
