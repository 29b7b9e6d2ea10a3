package io.klamm.integration.matrix;

import java.util.Map;

/** The matrix's axis of how the client connects. SASL runs over TLS. */
enum Security {
    PLAINTEXT,
    TLS,
    MUTUAL_TLS,
    PLAIN,
    SCRAM_SHA_256,
    SCRAM_SHA_512,
    GSSAPI,
    OAUTHBEARER;

    /** For a Java client, with its {@code bootstrap.servers}. */
    Map<String, String> settingsFor(Site site) {
        return switch (this) {
            case PLAINTEXT ->
                Map.of("bootstrap.servers", site.cluster().clients().bootstrapServers());
            case TLS -> site.logins().tls();
            case MUTUAL_TLS -> site.logins().mutualTls();
            default -> site.logins().sasl(name().replace('_', '-'));
        };
    }
}
