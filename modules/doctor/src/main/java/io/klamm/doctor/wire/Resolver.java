package io.klamm.doctor.wire;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.Node;

/** Finds the sockets behind an address, in the order in which to try them. It may block. */
public interface Resolver {
    Resolver DNS = node -> Stream.of(InetAddress.getAllByName(node.host()))
            .map(address -> new InetSocketAddress(address, node.port()))
            .toList();

    List<InetSocketAddress> resolve(Node node) throws UnknownHostException;
}
