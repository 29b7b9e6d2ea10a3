package io.klamm.security;

import io.klamm.config.BrokerConfig;
import io.klamm.security.scram.FirstUsers;
import java.io.IOException;

/** Adds SCRAM users to a broker that is not running. */
public final class NewUsers {
    private NewUsers() {}

    /** The broker stores the user, for both mechanisms, when it next starts. A bad name or password is an {@code IllegalArgumentException}. */
    public static void add(BrokerConfig config, String user, String password) throws IOException {
        FirstUsers.add(config, user, password);
    }
}
