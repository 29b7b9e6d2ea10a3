package io.klamm.integration.plugins.sample;

import java.util.List;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.plain.PlainAuthenticateCallback;

/** Lets in whoever knows {@code sample.password}. */
public final class SampleLogins implements AuthenticateCallbackHandler {
    private String password;
    private Journal journal;

    @Override
    public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {
        password = (String) settings.get("sample.password");
        journal = Journal.of(settings);
    }

    @Override
    public void handle(Callback[] callbacks) {
        for (Callback callback : callbacks) {
            if (callback instanceof PlainAuthenticateCallback plain) {
                plain.authenticated(password.equals(new String(plain.password())));
            }
        }
    }

    @Override
    public void close() {
        journal.write("logins closed");
    }
}
