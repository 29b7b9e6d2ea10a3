package io.klamm.network.peer;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import io.klamm.core.api.Peers;
import io.klamm.core.security.Doors;
import io.klamm.network.wire.InPlaceReads;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.net.ssl.SSLEngine;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.ApiVersionsResponseData.ApiVersion;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.message.ResponseHeaderData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.RequestUtils;
import org.jspecify.annotations.Nullable;

/** One connection to another broker. Requests wait until that has told its versions. Its loop owns it. */
final class PeerLink extends ChannelInboundHandlerAdapter implements Peers.Link {
    private static final short GREETING_VERSION = 5;
    private static final int MAX_UNANSWERED = 1_000;

    /** As the C library and Netty's own transport say that nothing listens. Any other wording proves nothing. */
    private static final Pattern REFUSED = Pattern.compile("(?i)connection refused|error\\(-111\\)");

    private static final class Call {
        final ApiMessage request;
        final long deadlineNanos;
        final CompletableFuture<ApiMessage> reply = new CompletableFuture<>();
        short version;
        int correlationId;

        Call(ApiMessage request, long timeoutMs) {
            this.request = request;
            deadlineNanos = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(timeoutMs);
        }
    }

    private final Peers.Loop loop;
    private final SocketChannel channel;
    private final String clientId;
    private final Peers.Options options;
    private final ReplyFrames frames;
    private final Deque<Call> unsent = new ArrayDeque<>();
    private final Deque<Call> unanswered = new ArrayDeque<>();
    private final CompletableFuture<Void> connected = new CompletableFuture<>();
    private final CompletableFuture<Peers.Ending> ended = new CompletableFuture<>();
    private @Nullable ApiVersionsResponseData versions;
    private @Nullable Throwable failure;
    private boolean encrypted;
    private int nextCorrelationId;
    private boolean timing;
    /** When the timer is due, while {@code timing}. A timer that was set for another time has been replaced. */
    private long timerNanos;

    PeerLink(Peers.Loop loop, SocketChannel channel, String clientId, Peers.Options options) {
        this.loop = loop;
        this.channel = channel;
        this.clientId = clientId;
        this.options = options;
        frames = new ReplyFrames(options.maxReplyBytes());
    }

    void connect(EventLoop thread, InetSocketAddress address, @Nullable SSLEngine tls) {
        channel.config()
                .setTcpNoDelay(true)
                .setKeepAlive(true)
                .setConnectTimeoutMillis(Math.max(1, Ints.saturatedCast(options.timeoutMs())))
                .setAllocator(PooledByteBufAllocator.DEFAULT);
        if (options.receiveBufferBytes() > 0) {
            channel.config().setReceiveBufferSize(options.receiveBufferBytes());
        }
        encrypted = tls != null;
        if (tls != null) {
            channel.pipeline().addLast(new SslHandler(tls));
        } else {
            channel.config().setRecvByteBufAllocator(new InPlaceReads(frames::bufferToFill, channel.config()));
        }
        channel.pipeline().addLast(this);
        thread.register(channel).addListener(registered -> {
            if (!registered.isSuccess()) {
                end(registered.cause());
                return;
            }
            channel.connect(address).addListener(done -> {
                if (done.isSuccess()) {
                    connected.complete(null);
                } else {
                    end(done.cause());
                }
            });
        });
    }

    /** Asks for the other's versions, says whom it believes to have dialled, and logs in if {@code logins} gives a login. */
    void greet(String clusterId, int brokerId, long timeoutMs, Callable<Doors.@Nullable OwnLogin> logins) {
        connected().thenRun(() -> {
            Call call = new Call(greeting().setClusterId(clusterId).setNodeId(brokerId), timeoutMs);
            call.reply
                    .minimalCompletionStage()
                    .thenCompose(reply -> greeted((ApiVersionsResponseData) reply, brokerId, timeoutMs, logins))
                    .exceptionally(refusal -> {
                        end(refusal);
                        return null;
                    });
            write(call, GREETING_VERSION);
        });
    }

    private static ApiVersionsRequestData greeting() {
        return new ApiVersionsRequestData().setClientSoftwareName("klamm").setClientSoftwareVersion("1");
    }

    private CompletionStage<Void> greeted(
            ApiVersionsResponseData reply, int brokerId, long timeoutMs, Callable<Doors.@Nullable OwnLogin> logins) {
        if (reply.errorCode() != Errors.NONE.code()) {
            return failedFuture(new IOException("what answers there is not broker " + brokerId + " of this cluster"));
        }
        Doors.OwnLogin login;
        try {
            login = logins.call();
        } catch (Exception e) {
            return failedFuture(e);
        }
        CompletionStage<Long> lifetime = login == null
                ? completedFuture(0L)
                : new PeerLogin(login, request -> {
                            Call call = new Call(request, timeoutMs);
                            write(call, reply);
                            return call.reply;
                        })
                        .run();
        return lifetime.thenAccept(lifetimeMs -> open(reply, lifetimeMs));
    }

    private void open(ApiVersionsResponseData reply, long lifetimeMs) {
        if (lifetimeMs > 0) {
            // Its owner dials again, which costs about what logging in again would.
            loop.after(lifetimeMs - lifetimeMs / 10, this::close);
        }
        versions = reply;
        while (!unsent.isEmpty()) {
            write(unsent.remove(), reply);
        }
    }

    @Override
    public CompletionStage<Void> connected() {
        return connected;
    }

    @Override
    public CompletionStage<Peers.Ending> ended() {
        return ended;
    }

    @Override
    public <R extends ApiMessage> CompletionStage<R> send(ApiMessage request, Class<R> replyType, long timeoutMs) {
        Call call = new Call(request, timeoutMs);
        CompletionStage<R> reply = call.reply.thenApply(replyType::cast);
        if (failure != null) {
            call.reply.completeExceptionally(failure);
        } else if (unsent.size() + unanswered.size() >= MAX_UNANSWERED) {
            call.reply.completeExceptionally(new IOException(MAX_UNANSWERED + " requests are unanswered"));
        } else if (versions == null) {
            unsent.add(call);
        } else {
            write(call, versions);
        }
        return reply;
    }

    @Override
    public void nudge(long timeoutMs) {
        send(greeting(), ApiVersionsResponseData.class, timeoutMs);
    }

    private void write(Call call, ApiVersionsResponseData theirs) {
        ApiVersion range = theirs.apiKeys().find(call.request.apiKey());
        if (range == null || range.minVersion() > call.request.highestSupportedVersion()) {
            call.reply.completeExceptionally(
                    new IOException("it does not serve " + ApiKeys.forId(call.request.apiKey()).name));
        } else {
            write(call, (short) Math.min(range.maxVersion(), call.request.highestSupportedVersion()));
        }
    }

    // A failed write reaches exceptionCaught through the void promise.
    @SuppressWarnings("FutureReturnValueIgnored")
    private void write(Call call, short version) {
        call.version = version;
        call.correlationId = nextCorrelationId++;
        unanswered.add(call);
        RequestHeaderData header = new RequestHeaderData()
                .setRequestApiKey(call.request.apiKey())
                .setRequestApiVersion(version)
                .setCorrelationId(call.correlationId)
                .setClientId(clientId);
        try {
            ByteBuffer bytes = RequestUtils.serialize(
                    header, ApiKeys.forId(call.request.apiKey()).requestHeaderVersion(version), call.request, version);
            ByteBuf frame = channel.alloc().directBuffer(Integer.BYTES + bytes.remaining());
            channel.writeAndFlush(frame.writeInt(bytes.remaining()).writeBytes(bytes), channel.voidPromise());
        } catch (RuntimeException e) {
            end(e);
        }
        if (!timing || (unanswered.size() == 1 && call.deadlineNanos - timerNanos < 0)) {
            checkDeadline();
        }
    }

    /** One timer serves all requests, since they are answered in order. */
    private void checkDeadline() {
        Call oldest = unanswered.peek();
        timing = oldest != null;
        if (oldest != null) {
            long leftMs = TimeUnit.NANOSECONDS.toMillis(oldest.deadlineNanos - System.nanoTime());
            if (leftMs <= 0) {
                end(new IOException("a request was not answered in time"));
            } else {
                timerNanos = oldest.deadlineNanos;
                loop.after(leftMs, () -> {
                    if (timerNanos == oldest.deadlineNanos) {
                        checkDeadline();
                    }
                });
            }
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws IOException {
        try {
            // Plain text is among the frames already.
            if (!encrypted) {
                frames.cut(this::answer);
            }
            while (encrypted && failure == null && message instanceof ByteBuf decrypted && decrypted.isReadable()) {
                ByteBuf room = frames.bufferToFill();
                room.writeBytes(decrypted, Math.min(room.writableBytes(), decrypted.readableBytes()));
                frames.cut(this::answer);
            }
        } finally {
            ReferenceCountUtil.release(message);
        }
    }

    private void answer(ByteBuffer frame) {
        Call call = unanswered.peek();
        if (call == null || frame.getInt(frame.position()) != call.correlationId) {
            end(new IOException("a reply belongs to no request"));
            return;
        }
        ApiKeys api = ApiKeys.forId(call.request.apiKey());
        ByteBufferAccessor in = new ByteBufferAccessor(frame);
        new ResponseHeaderData().read(in, api.responseHeaderVersion(call.version));
        ApiMessage reply = api.messageType.newResponse();
        reply.read(in, call.version);
        unanswered.remove().reply.complete(reply);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end(new IOException("the connection was closed"));
        frames.discard();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        end(cause);
    }

    @Override
    public void close() {
        end(new IOException("the connection was closed"));
    }

    private void end(Throwable cause) {
        if (failure != null) {
            return;
        }
        failure = cause;
        if (channel.isRegistered()) {
            Future<?> unused = channel.close();
        }
        List<Call> open = ImmutableList.copyOf(Iterables.concat(unanswered, unsent));
        unanswered.clear();
        unsent.clear();
        open.forEach(call -> call.reply.completeExceptionally(cause));
        boolean refused = cause instanceof ConnectException
                && REFUSED.matcher(String.valueOf(cause.getMessage())).find();
        ended.complete(refused ? Peers.Ending.REFUSED : Peers.Ending.OTHER);
    }
}
