package io.klamm.integration.plugins.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.common.security.auth.AuthenticationContext;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.auth.KafkaPrincipalBuilder;
import org.apache.kafka.common.security.auth.KafkaPrincipalSerde;
import org.apache.kafka.common.security.auth.SaslAuthenticationContext;

/** Names a client by its listener. It serves one connection, as Kafka promises. */
public final class SamplePrincipals implements KafkaPrincipalBuilder, KafkaPrincipalSerde {
    private boolean used;

    @Override
    public KafkaPrincipal build(AuthenticationContext context) {
        if (used) {
            throw new IllegalStateException("This instance has served a connection");
        }
        used = true;
        return new KafkaPrincipal(
                "Team",
                context instanceof SaslAuthenticationContext sasl
                        ? sasl.server().getAuthorizationID()
                        : context.listenerName());
    }

    @Override
    public byte[] serialize(KafkaPrincipal principal) {
        return principal.getName().getBytes(UTF_8);
    }

    @Override
    public KafkaPrincipal deserialize(byte[] bytes) {
        return new KafkaPrincipal("Team", new String(bytes, UTF_8));
    }
}
