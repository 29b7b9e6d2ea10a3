package io.klamm.config.key;

import io.klamm.config.value.Formats;
import io.klamm.config.value.Types;
import io.klamm.config.value.Unit;
import java.util.List;

/** Connections, their limits and the threads that serve them. */
public final class NetworkKeys {
    public static final ConfigKey<Long> CONNECTIONS_MAX_IDLE_MS = ConfigKey.named(
                    "connections.max.idle.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(600_000L)
            .describedAs("A connection with no traffic for this long is closed.");

    public static final ConfigKey<Integer> MAX_CONNECTION_CREATION_RATE = ConfigKey.named(
                    "max.connection.creation.rate", Types.int32(Unit.NONE))
            .defaultsTo(Integer.MAX_VALUE)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .perListener()
            .describedAs("New connections a second beyond which accepting slows down.");

    public static final ConfigKey<Integer> MAX_CONNECTIONS = ConfigKey.named("max.connections", Types.int32(Unit.NONE))
            .defaultsTo(Integer.MAX_VALUE)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .perListener()
            .describedAs("New connections wait while this many are open; the inter-broker listener is spared.");

    public static final ConfigKey<Integer> MAX_CONNECTIONS_PER_IP = ConfigKey.named(
                    "max.connections.per.ip", Types.int32(Unit.NONE))
            .defaultsTo(Integer.MAX_VALUE)
            .atLeast(0)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Further connections from an address that holds this many are closed at once.");

    public static final ConfigKey<List<String>> MAX_CONNECTIONS_PER_IP_OVERRIDES = ConfigKey.named(
                    "max.connections.per.ip.overrides", Types.textList())
            .shaped(Formats.HOST_COUNTS)
            .defaultsTo(List.of())
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("That limit for named hosts or addresses.");

    public static final ConfigKey<Integer> NUM_IO_THREADS = ConfigKey.named("num.io.threads", Types.int32(Unit.NONE))
            .defaultsTo(8)
            .atLeast(1)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .describedAs("Size of the pool for request work that may touch the disk.");

    public static final ConfigKey<Integer> NUM_NETWORK_THREADS = ConfigKey.named(
                    "num.network.threads", Types.int32(Unit.NONE))
            .defaultsTo(3)
            .atLeast(1)
            .changeable(UpdateMode.CLUSTER_WIDE)
            .perListener()
            .describedAs("Threads that read and write sockets.");

    public static final ConfigKey<Long> QUEUED_MAX_REQUEST_BYTES = ConfigKey.named(
                    "queued.max.request.bytes", Types.int64(Unit.BYTES))
            .defaultsTo(-1L)
            .describedAs("Sockets stop being read while unhandled requests hold this many bytes; -1 is no limit.");

    public static final ConfigKey<Integer> QUEUED_MAX_REQUESTS = ConfigKey.named(
                    "queued.max.requests", Types.int32(Unit.NONE))
            .defaultsTo(500)
            .atLeast(1)
            .describedAs("Sockets stop being read while this many requests await handling.");

    public static final ConfigKey<Integer> REQUEST_TIMEOUT_MS = ConfigKey.named(
                    "request.timeout.ms", Types.int32(Unit.MILLISECONDS))
            .defaultsTo(30_000)
            .describedAs("How long this broker waits when it is itself the client of another.");

    public static final ConfigKey<Long> SOCKET_CONNECTION_SETUP_TIMEOUT_MAX_MS = ConfigKey.named(
                    "socket.connection.setup.timeout.max.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(30_000L)
            .describedAs("Ceiling to which the wait for an outgoing connection grows.");

    public static final ConfigKey<Long> SOCKET_CONNECTION_SETUP_TIMEOUT_MS = ConfigKey.named(
                    "socket.connection.setup.timeout.ms", Types.int64(Unit.MILLISECONDS))
            .defaultsTo(10_000L)
            .describedAs("First wait for an outgoing connection.");

    public static final ConfigKey<Integer> SOCKET_LISTEN_BACKLOG_SIZE = ConfigKey.named(
                    "socket.listen.backlog.size", Types.int32(Unit.NONE))
            .defaultsTo(50)
            .atLeast(1)
            .describedAs("Connections that the system queues before the broker accepts them.");

    public static final ConfigKey<Integer> SOCKET_RECEIVE_BUFFER_BYTES = ConfigKey.named(
                    "socket.receive.buffer.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(102_400)
            .describedAs("SO_RCVBUF of accepted connections; -1 leaves it to the system.");

    public static final ConfigKey<Integer> SOCKET_REQUEST_MAX_BYTES = ConfigKey.named(
                    "socket.request.max.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(104_857_600)
            .atLeast(1)
            .describedAs("A frame that announces more closes the connection.");

    public static final ConfigKey<Integer> SOCKET_SEND_BUFFER_BYTES = ConfigKey.named(
                    "socket.send.buffer.bytes", Types.int32(Unit.BYTES))
            .defaultsTo(102_400)
            .describedAs("SO_SNDBUF of accepted connections; -1 leaves it to the system.");

    private NetworkKeys() {}
}
