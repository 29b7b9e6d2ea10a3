package io.klamm.integration.differential;

import io.klamm.integration.fixture.RawClient;
import java.io.EOFException;
import java.io.IOException;
import java.net.SocketException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.ApiKeys;

/** A connection to one broker for each user, made anew when the broker has closed it. One thread owns them. */
final class Connections implements AutoCloseable {
    /** Has not logged in. A step of this user's opens a new connection, unless it is a SaslAuthenticate. */
    private static final String STRANGER = "stranger";

    private final Map<String, RawClient> byUser = new HashMap<>();
    private final Server server;
    private final Codec codec;

    Connections(Server server, Codec codec) {
        this.server = server;
        this.codec = codec;
    }

    Map<String, Object> exchange(String user, ApiKeys api, int version, Map<?, ?> request) throws IOException {
        if (user.equals(STRANGER) && api != ApiKeys.SASL_AUTHENTICATE) {
            drop(user);
        }
        if (!byUser.containsKey(user)) {
            byUser.put(user, user.equals(STRANGER) ? RawClient.connect(server.port()) : server.logIn(user));
        }
        RawClient client = byUser.get(user);
        try {
            client.send(api, version, codec.write(api, version, request));
            return codec.read(api, version, client.receiveBody());
        } catch (EOFException | SocketException closed) {
            drop(user);
            return Map.of("Connection", "closed");
        }
    }

    private void drop(String user) throws IOException {
        RawClient client = byUser.remove(user);
        if (client != null) {
            client.close();
        }
    }

    @Override
    public void close() throws IOException {
        for (String user : List.copyOf(byUser.keySet())) {
            drop(user);
        }
    }
}
