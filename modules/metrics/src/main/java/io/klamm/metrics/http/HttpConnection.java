package io.klamm.metrics.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.klamm.core.http.HttpCall;
import io.klamm.core.http.HttpReply;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderResult;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpMessage;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.netty.handler.codec.http.TooLongHttpContentException;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's requests, which are answered one at a time. The listener's event loop owns it. */
final class HttpConnection extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final Logger LOG = LoggerFactory.getLogger(HttpConnection.class);
    private static final int MAX_LINE_BYTES = 8 << 10;
    private static final int MAX_HEADER_BYTES = 16 << 10;
    private static final int MAX_BODY_BYTES = 16 << 10;

    private static final int MAX_PIPELINED = 16;

    /** The first is being answered. */
    private final Queue<Runnable> turns = new ArrayDeque<>();

    private final Router router;
    private final Duration patience;
    private @Nullable Future<?> deadline;

    private HttpConnection(Router router, Duration patience) {
        this.router = router;
        this.patience = patience;
    }

    /** {@code patience} is the time for each step: the client's whole request, the route's reply, and its delivery. */
    static void serve(ChannelPipeline pipeline, Router router, Duration patience) {
        HttpConnection connection = new HttpConnection(router, patience);
        HttpDecoderConfig limits =
                new HttpDecoderConfig().setMaxInitialLineLength(MAX_LINE_BYTES).setMaxHeaderSize(MAX_HEADER_BYTES);
        HttpObjectAggregator whole = new HttpObjectAggregator(MAX_BODY_BYTES, true) {
            @Override
            protected void handleOversizedMessage(ChannelHandlerContext context, HttpMessage oversized) {
                FullHttpRequest refused = new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, "/");
                refused.setDecoderResult(DecoderResult.failure(new TooLongHttpContentException()));
                context.fireChannelRead(refused);
            }
        };
        pipeline.addLast(new HttpServerCodec(limits), whole, connection);
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        awaitRequest(context);
    }

    private void awaitRequest(ChannelHandlerContext context) {
        setDeadline(context, () -> hangUp(context));
        Runnable next = turns.peek();
        if (next != null) {
            next.run();
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        if (turns.size() == MAX_PIPELINED) {
            hangUp(context);
            return;
        }
        turns.add(turnOf(context, request));
        if (turns.size() == 1) {
            turns.element().run();
        }
    }

    private Runnable turnOf(ChannelHandlerContext context, FullHttpRequest request) {
        if (request.decoderResult().isFailure()) {
            HttpReply refusal = refusal(request.decoderResult().cause());
            return () -> send(context, refusal, false);
        }
        try {
            HttpCall call =
                    callOf(request, (InetSocketAddress) context.channel().remoteAddress());
            boolean keepOpen = request.protocolVersion().isKeepAliveDefault() && HttpUtil.isKeepAlive(request);
            return () -> answer(context, call, keepOpen);
        } catch (IllegalArgumentException badEscape) {
            return () -> send(context, HttpReply.text(400, "The address has a % that starts no escape."), false);
        }
    }

    private void answer(ChannelHandlerContext context, HttpCall call, boolean keepOpen) {
        setDeadline(context, () -> send(context, HttpReply.text(504, "The broker did not answer in time."), false));
        Future<?> unanswered = deadline;
        router.answer(call)
                .thenAcceptAsync(
                        reply -> {
                            if (unanswered != null && unanswered.cancel(false)) {
                                send(context, reply, keepOpen);
                            }
                        },
                        context.executor());
    }

    private static HttpReply refusal(Throwable cause) {
        if (cause instanceof TooLongHttpLineException) {
            return HttpReply.text(414, "The request line must be at most " + MAX_LINE_BYTES + " bytes.");
        }
        if (cause instanceof TooLongHttpHeaderException) {
            return HttpReply.text(431, "The headers must be at most " + MAX_HEADER_BYTES + " bytes.");
        }
        return cause instanceof TooLongHttpContentException
                ? HttpReply.text(413, "The body must be at most " + MAX_BODY_BYTES + " bytes.")
                : HttpReply.text(400, "This is no HTTP request.");
    }

    private static HttpCall callOf(FullHttpRequest request, InetSocketAddress peer) {
        QueryStringDecoder address = new QueryStringDecoder(request.uri());
        Map<String, String> headers = new HashMap<>();
        request.headers()
                .forEach(header -> headers.merge(
                        header.getKey().toLowerCase(Locale.ROOT), header.getValue(), (one, two) -> one + "," + two));
        return new HttpCall(
                request.method().name(),
                address.rawPath(),
                address.path(),
                address.parameters(),
                headers,
                request.content().toString(UTF_8),
                peer);
    }

    private void send(ChannelHandlerContext context, HttpReply reply, boolean keepOpen) {
        setDeadline(context, () -> hangUp(context));
        FullHttpResponse response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(reply.status()),
                Unpooled.wrappedBuffer(reply.body().duplicate()));
        response.headers().set("X-Content-Type-Options", "nosniff");
        reply.headers().forEach(response.headers()::set);
        HttpUtil.setContentLength(response, reply.body().remaining());
        HttpUtil.setKeepAlive(response, keepOpen);
        context.writeAndFlush(response).addListener(sent -> {
            if (keepOpen && sent.isSuccess()) {
                turns.remove();
                awaitRequest(context);
            } else {
                hangUp(context);
            }
        });
    }

    private void setDeadline(ChannelHandlerContext context, Runnable onExpiry) {
        cancelDeadline();
        deadline = context.executor().schedule(onExpiry, patience.toMillis(), MILLISECONDS);
    }

    private static void hangUp(ChannelHandlerContext context) {
        ChannelFuture unused = context.close();
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        cancelDeadline();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        LOG.debug("Closing the HTTP connection of {}", context.channel().remoteAddress(), cause);
        hangUp(context);
    }
}
