package io.klamm.security.door;

import org.apache.kafka.common.config.internals.BrokerSecurityConfigs;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.SaslConfigs;
import java.util.Set;
import com.google.common.base.Splitter;
/** Lets the OAuth classes of {@code kafka-clients} 4 work with a file that was written for Kafka 3. */
final class OAuthSettings {
    private OAuthSettings() {}

    /** Those classes fetch only the URLs that a system property lists. A broker's own settings are trusted. */
    static synchronized void complete(Map<String, Object> values) {
        String property = BrokerSecurityConfigs.ALLOWED_SASL_OAUTHBEARER_URLS_CONFIG;
        Set<String> allowed = new LinkedHashSet<>(Splitter.on(',').trimResults().omitEmptyStrings().splitToList(System.getProperty(property, "")));
        for (String key : List.of(SaslConfigs.SASL_OAUTHBEARER_JWKS_ENDPOINT_URL, SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL)) {
            if (values.get(key) instanceof String url && allowed.add(url)) {
                System.setProperty(property, String.join(",", allowed));
            }
        }
    }
}
