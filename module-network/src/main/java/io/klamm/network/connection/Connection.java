package io.klamm.network.connection;

import io.klamm.config.NetworkConfig;
import io.klamm.core.quota.Meter;
import io.klamm.core.spi.AccessControl;
import io.klamm.core.text.UserText;
import io.klamm.network.counts.SocketCounts;
import io.klamm.network.dispatch.Route;
import io.klamm.network.login.BareTokens;
import io.klamm.network.login.HangUp;
import io.klamm.network.login.Session;
import io.klamm.network.wire.InPlaceReads;
import io.klamm.network.wire.MalformedRequestException;
import io.klamm.network.wire.NoRoomException;
import io.klamm.network.wire.RequestReader;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.SocketChannel;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLException;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.jspecify.annotations.Nullable;

/**
 * One client's requests and replies, in order. Its event loop owns it.
 *
 * <p>Whatever happens, be it a read, a handler's answer or room in a budget, ends in {@link #advance}, which does all
 * that has become possible. A request that can be answered at once never leaves that call.
 */
public final class Connection extends ChannelInboundHandlerAdapter {
    /** Requests that have proceeded and await their replies. */
    static final int MAX_PIPELINED = 128;

    private static final long STOP_GRACE_MS = 1_000;

    /** Null unless the authorizer may block. */
    final @Nullable Sidetrack sidetrack;

    /** What handlers keep from one request to the next, by its class. */
    final Map<Class<?>, Object> kept = new HashMap<>();

    private final Connections shared;
    private final SocketChannel channel;
    private final String listenerName;
    private final InetSocketAddress peer;
    private final Session session;
    private final boolean encrypted;
    private final Inbox inbox;
    private final Outbox outbox;
    private final Watchdog watchdog;
    private final Muzzle muzzle;
    private final Intake intake;
    private final Hold hold;
    private final Burst burst = new Burst();
    private final Runnable wake = this::wake;
    private final AtomicBoolean woken = new AtomicBoolean();
    private final Deque<Exchange> exchanges = new ArrayDeque<>(4);
    private final CompletableFuture<Void> finished = new CompletableFuture<>();

    private boolean advancing;
    private boolean awaitingBytes;
    private boolean muted;
    private boolean stopping;
    private boolean closed;

    /** No further request starts, and the socket is closed after the last reply. */
    private volatile boolean refusing;

    Connection(
            Connections shared,
            SocketChannel channel,
            String listenerName,
            Session session,
            boolean encrypted,
            NetworkConfig config) {
        this.session = session;
        this.encrypted = encrypted;
        this.shared = shared;
        sidetrack = shared.newSidetrack();
        this.channel = channel;
        this.listenerName = listenerName;
        this.peer = channel.remoteAddress();
        inbox = new Inbox(channel.alloc(), shared.frames, config.socketRequestMaxBytes(), wake);
        outbox = new Outbox(channel, shared.replies, encrypted);
        muzzle = new Muzzle(shared.quotas, shared.scheduler, this);
        intake = new Intake(this, muzzle, shared.requests);
        hold = new Hold(shared, inbox);
        watchdog = new Watchdog(this, channel, shared.clock, shared.scheduler, config.connectionsMaxIdleMs());
        if (!encrypted) {
            channel.config().setRecvByteBufAllocator(new InPlaceReads(inbox::bufferToFill, channel.config()));
        }
    }

    /** Completes once the socket is closed and every handler has answered, so that the loop is no longer needed. */
    public CompletableFuture<Void> finished() {
        return finished;
    }

    /** Ends long waits, sends the replies that come within a second, and closes. Any thread may call it. */
    public void stop() {
        refusing = true;
        onLoop(() -> {
            stopping = true;
            Future<?> grace = loop().schedule(this::closeNow, STOP_GRACE_MS, TimeUnit.MILLISECONDS);
            channel.closeFuture().addListener(done -> grace.cancel(false));
            advanceAndFlush();
        });
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        session.counts().count(SocketCounts.Event.OPENED);
        watchdog.start();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        try {
            // Plain text is in the inbox already.
            while (encrypted && !refusing && message instanceof ByteBuf decrypted && decrypted.isReadable()) {
                ByteBuf room = inbox.bufferToFill();
                room.writeBytes(decrypted, Math.min(room.writableBytes(), decrypted.readableBytes()));
                advanceIfFull();
            }
        } finally {
            ReferenceCountUtil.release(message);
        }
        advanceIfFull();
    }

    /** While there is room, requests wait for the end of the reading, so that those which came together start together. */
    private void advanceIfFull() {
        if (inbox.isFull()) {
            advance();
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        watchdog.sawTraffic();
        // A read that found nothing has left an empty buffer, which this frees.
        advanceAndFlush();
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            wake();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        // Whole frames are still served: an acks=0 producer closes as soon as it has written.
        closed = true;
        watchdog.stop();
        intake.clientLeft();
        advanceAndFlush();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause.getCause() instanceof SSLException refused) {
            if (!refusing) {
                session.tlsFailed();
            }
            // Netty's message for other bytes quotes them.
            disconnect(
                    refused instanceof NotSslRecordException
                            ? "it does not speak TLS, which this listener does"
                            : "TLS failed: " + UserText.quote(refused.getMessage()));
        } else if (!(cause instanceof IOException)) {
            refusing = true;
            shared.failures.log("Closing the connection from {} after a failure", peer, cause);
        }
        closeNow();
    }

    /** Any thread may call it. Replies that become ready together cost one turn of the loop. */
    void wake() {
        if (woken.compareAndSet(false, true)) {
            onLoop(() -> {
                woken.set(false);
                advanceAndFlush();
            });
        }
    }

    void onLoop(Runnable task) {
        try {
            loop().execute(task);
        } catch (RejectedExecutionException e) {
            // A loop ends only after its connections, so there is nothing left to do.
        }
    }

    private void advanceAndFlush() {
        advance();
        if (outbox.flush()) {
            watchdog.sawTraffic();
        }
        if (refusing && exchanges.isEmpty() && channel.isActive()) {
            channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        }
    }

    private void advance() {
        if (advancing) {
            return;
        }
        advancing = true;
        try {
            do {
                collectReplies();
            } while (startBurst());
            if (!exchanges.isEmpty() && inbox.hasBytes()) {
                exchanges.getLast().nudge();
            }
            settle();
        } catch (RuntimeException | OutOfMemoryError e) {
            burst.clear();
            refusing = true;
            shared.failures.log("Closing the connection from {} after a failure", peer, e);
            closeNow();
            if (closed) {
                release();
            }
        } finally {
            advancing = false;
        }
    }

    private void collectReplies() {
        if (isEnding()) {
            exchanges.forEach(Exchange::cutShort);
        }
        hold.releaseIfDue();
        while (!exchanges.isEmpty() && exchanges.getFirst().isDone()) {
            send(exchanges.removeFirst());
        }
        hold.releaseIfDue();
    }

    private void send(Exchange exchange) {

        try {
            ApiMessage reply = exchange.reply();
            Meter meter = exchange.meter();
            meter.end(reply);
            long sendingNanos = exchange.weight() > 0 || meter.isTimed() ? System.nanoTime() : 0;
            if (exchange.expectsReply && (!exchange.route.isBare() || BareTokens.isSent(reply))) {
                session.counts().sent(outbox.add(exchange.route, exchange.correlationId, reply), exchange.weight());
                if (meter.isTimed()) {
                    meter.worked(System.nanoTime() - sendingNanos);
                }
            }
            exchange.left(reply, sendingNanos);
        } catch (IOException e) {
            abort(String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            if (e.getCause() instanceof HangUp hangUp) {
                abort(String.valueOf(hangUp.getMessage()));
                return;
            }
            // The outcome is unknown, and a closed connection is the only way to say so.
            shared.failures.log("Closing the connection from {}, because {} failed", peer, exchange.route, e);
            refusing = true;
            closeNow();
        }
    }

    /** Starts the requests that are whole and may start together. False if there is none. */
    private boolean startBurst() {
        boolean more = true;
        while (more && burst.isOpen()) {
            more = decodeNext();
        }
        if (burst.isEmpty()) {
            return false;
        }
        burst.start(exchanges);
        hold.takeFor(exchanges.getLast());
        return true;
    }

    /** Adds the first frame's request to the burst, if it is whole and its turn has come. False if it is no use to try again. */
    private boolean decodeNext() {
        awaitingBytes = false;
        muted = !isEnding() && muzzle.isMuted();
        if (muted) {
            return false;
        }
        // What the next frame is, and how large it may be, depends on how a login goes.
        if (refusing
                || hold.isTaken()
                || (!exchanges.isEmpty() && exchanges.getLast().route.isOfLogin())) {
            return false;
        }
        try {
            awaitingBytes = !inbox.hasFrame(
                    session.expectsBareToken(),
                    session.awaitsFirstLogin() ? session.maxBytesBeforeLogin() : Integer.MAX_VALUE);
            if (awaitingBytes) {
                return false;
            }

            RequestReader in = inbox.frame(shared.clock);
            Route route =
                    session.expectsBareToken() ? shared.routes().bareTokens() : route(in.readShort(), in.readShort());
            if (!mayStart(route)) {
                intake.keepWaiting();
                return false;
            }
            String objection = session.objection(route.api());
            if (objection != null) {
                disconnect(objection);
                return false;
            }
            if (shared.decoded.isSpent()) {
                in.acceptOnlySmall();
            }
            intake.decode(route, in, burst);
            inbox.consumeFrame();
            hold.note(in);
            return true;
        } catch (NoRoomException e) {
            return shared.decoded.hasRoom(wake);
        } catch (MalformedRequestException e) {
            disconnect("a request is malformed: " + e.getMessage());
            return false;
        }
    }

    private Route route(short apiKey, short version) {
        Route route = shared.routes().find(apiKey, version);
        if (route == null) {
            String api = ApiKeys.hasId(apiKey) ? ApiKeys.forId(apiKey).name : "API " + apiKey;
            throw new MalformedRequestException("this broker does not serve " + api + " v" + version);
        }
        return route;
    }

    private boolean mayStart(Route route) {
        Exchange last = exchanges.peekLast();
        boolean itsTurn = last == null
                || (route.pipelined()
                        && last.route.api() == route.api()
                        && last.hasProceeded()
                        && exchanges.size() + burst.size() < MAX_PIPELINED);
        return itsTurn && burst.admits(route) && outbox.hasRoom() && (!route.pipelined() || shared.queue.hasRoom(wake));
    }

    /** Decides, once no further request can start, what becomes of the buffer and whether the socket is read. */
    private void settle() {
        if (refusing || (closed && awaitingBytes)) {
            channel.config().setAutoRead(false);
            release();
        } else if (!closed) {
            channel.config().setAutoRead(inbox.makeRoom(awaitingBytes) && !muted);
        }
    }

    private void release() {
        if (!hold.pinsInbox()) {
            inbox.discard();
        }
        if (closed && exchanges.isEmpty()) {
            finished.complete(null);
        }
    }

    /** Closes after the replies to the requests that have started. Any thread may call it. */
    void disconnect(String reason) {
        refusing = true;
        shared.refusals.log("Closing the connection from {} on listener {}, because {}", peer, listenerName, reason);
        wake();
    }

    /** Closes without sending what is left. */
    void abort(String reason) {
        disconnect(reason);
        closeNow();
    }

    void closeNow() {
        Future<?> unused = channel.close();
    }

    boolean isEnding() {
        return closed || stopping;
    }

    /** Whether the client is quiet because a handler has not answered, or because its socket is not being read. */
    boolean waitsForBroker() {
        return !exchanges.isEmpty() || (!refusing && !channel.config().isAutoRead());
    }

    boolean holdsBudget() {
        return inbox.holdsBudget() || outbox.holdsBudget();
    }

    Session session() {
        return session;
    }

    AccessControl accessControl() {
        return shared.accessControl;
    }

    String listenerName() {
        return listenerName;
    }

    InetAddress address() {
        return peer.getAddress();
    }

    EventLoop loop() {
        return channel.eventLoop();
    }
}
