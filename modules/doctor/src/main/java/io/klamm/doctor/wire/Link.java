package io.klamm.doctor.wire;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.security.cert.CertificateExpiredException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.network.ChannelState;
import org.apache.kafka.common.network.NetworkSend;
import org.apache.kafka.common.network.Selector;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.SendBuilder;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.RequestHeader;
import org.jspecify.annotations.Nullable;

/** One connection, with at most one question under way. The thread that uses its {@link Wire} owns it. */
final class Link {
    private static final String CLIENT_ID = "klamm-inspector";

    /** Later versions of these name topics by their ids. */
    private static final Map<ApiKeys, Integer> LAST_WITH_NAMES = Map.of(ApiKeys.FETCH, 12, ApiKeys.OFFSET_FETCH, 9);

    /** Keeps a name server that does not answer from holding up the deadline. */
    private static final Executor LOOK_UPS = task -> {
        Thread thread = new Thread(task, "klamm-look-up");
        thread.setDaemon(true);
        thread.start();
    };

    final String id;

    private final Selector selector;
    private final CompletableFuture<List<InetSocketAddress>> sockets = new CompletableFuture<>();
    private int tried;
    private boolean dialled;
    private int correlationId;
    private @Nullable ApiVersionsResponseData versions;
    private @Nullable RequestHeader awaited;

    Link(String id, Node node, Selector selector, Resolver resolver) {
        this.id = id;
        this.selector = selector;
        LOOK_UPS.execute(() -> {
            try {
                sockets.complete(resolver.resolve(node));
            } catch (UnknownHostException | RuntimeException e) {
                sockets.complete(List.of());
            }
            selector.wakeup();
        });
    }

    /** Takes the next step towards having {@code question} sent, if one is due. */
    void advance(ApiMessage question) {
        if (!dialled && sockets.isDone()) {
            dial(sockets.join());
        }
        if (dialled && awaited == null && selector.isChannelReady(id)) {
            if (versions == null) {
                send(new ApiVersionsRequestData(), (short) 0);
            } else {
                send(question, versionOf(question, versions));
            }
        }
    }

    private void dial(List<InetSocketAddress> candidates) {
        if (candidates.isEmpty()) {
            throw new Unanswered(Unanswered.Kind.UNREACHABLE, "its host name is unknown here");
        }
        while (!dialled) {
            try {
                selector.connect(
                        id,
                        candidates.get(tried++),
                        Selector.USE_DEFAULT_BUFFER_SIZE,
                        Selector.USE_DEFAULT_BUFFER_SIZE);
                dialled = true;
            } catch (IOException e) {
                if (tried == candidates.size()) {
                    throw new Unanswered(Unanswered.Kind.UNREACHABLE, "it cannot be dialled (" + rootOf(e) + ")");
                }
            }
        }
    }

    private static short versionOf(ApiMessage question, ApiVersionsResponseData versions) {
        ApiKeys api = ApiKeys.forId(question.apiKey());
        ApiVersionsResponseData.ApiVersion served = versions.apiKeys().find(api.id);
        int wanted = LAST_WITH_NAMES.getOrDefault(api, (int) api.latestVersion(false));
        if (served == null || served.minVersion() > wanted || served.maxVersion() < api.oldestVersion()) {
            throw new Unanswered(Unanswered.Kind.FAILED, "it does not serve " + api.name);
        }
        return (short) Math.min(wanted, served.maxVersion());
    }

    private void send(ApiMessage question, short version) {
        RequestHeader header = new RequestHeader(ApiKeys.forId(question.apiKey()), version, CLIENT_ID, correlationId++);
        try {
            selector.send(new NetworkSend(id, SendBuilder.buildRequestSend(header, question)));
        } catch (UnsupportedVersionException e) {
            throw new Unanswered(Unanswered.Kind.FAILED, "its " + header.apiKey().name + " is too old");
        }
        awaited = header;
    }

    /** The answer to the question; null if the frame was only a step on the way. */
    @Nullable
    ApiMessage receive(ByteBuffer frame) {
        RequestHeader header = awaited;
        awaited = null;
        ApiMessage reply;
        try {
            reply = AbstractResponse.parseResponse(frame, requireNonNull(header))
                    .data();
        } catch (RuntimeException e) {
            throw new Unanswered(Unanswered.Kind.UNREACHABLE, "what answers there does not speak Kafka's protocol");
        }
        if (reply instanceof ApiVersionsResponseData served) {
            versions = served;
            return null;
        }
        return reply;
    }

    /** Returns only if another of the host's addresses is left to try. */
    void disconnected(ChannelState state) {
        if (state.state() == ChannelState.State.NOT_CONNECTED
                && tried < sockets.join().size()) {
            dialled = false;
            return;
        }
        AuthenticationException refusal = state.exception();
        if (refusal != null) {
            throw refusal instanceof SslAuthenticationException
                    ? new Unanswered(Unanswered.Kind.UNREACHABLE, "the TLS handshake failed (" + rootOf(refusal) + ")")
                    : new Unanswered(Unanswered.Kind.LOGIN_REFUSED, "it refused the login (" + rootOf(refusal) + ")");
        }
        throw new Unanswered(
                Unanswered.Kind.UNREACHABLE,
                state.state() == ChannelState.State.NOT_CONNECTED
                        ? "the connection was refused"
                        : "the connection was closed, as happens when the listener has another security protocol");
    }

    private static String rootOf(Exception failure) {
        Throwable root = Throwables.getRootCause(failure);
        return root instanceof CertificateExpiredException
                ? "its certificate has expired; " + root.getMessage()
                : String.valueOf(root.getMessage());
    }
}
