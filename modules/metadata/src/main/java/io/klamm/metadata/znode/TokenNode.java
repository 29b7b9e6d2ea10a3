package io.klamm.metadata.znode;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.token.delegation.TokenInformation;
import org.apache.kafka.common.utils.internals.Sanitizer;
import org.apache.kafka.common.utils.internals.SecurityUtils;
import org.jspecify.annotations.Nullable;

/** {@code /delegation_token/tokens/ID}. It holds no secret. Version 3 adds who asked for the token. */
public final class TokenNode {
    private TokenNode() {}

    public static TokenInformation parse(@Nullable String text) throws BadZnodeException {
        Json json = Json.parse(text);
        List<KafkaPrincipal> renewers = new ArrayList<>();
        for (String renewer : json.list("renewers", String.class)) {
            renewers.add(principal(renewer));
        }
        return new TokenInformation(
                json.string("tokenId"),
                principal(json.string("owner")),
                principal(json.string(json.has("tokenRequester") ? "tokenRequester" : "owner")),
                renewers,
                json.longInteger("issueTimestamp"),
                json.longInteger("maxTimestamp"),
                json.longInteger("expiryTimestamp"));
    }

    private static KafkaPrincipal principal(String text) throws BadZnodeException {
        try {
            return SecurityUtils.parseKafkaPrincipal(Sanitizer.desanitize(text));
        } catch (IllegalArgumentException e) {
            throw new BadZnodeException("a principal is not Type:name");
        }
    }

    public static String text(TokenInformation token) {
        return new Json()
                .with("issueTimestamp", token.issueTimestamp())
                .with(
                        "renewers",
                        token.renewers().stream()
                                .map(renewer -> Sanitizer.sanitize(renewer.toString()))
                                .toList())
                .with("tokenRequester", Sanitizer.sanitize(token.tokenRequesterAsString()))
                .with("tokenId", token.tokenId())
                .with("owner", Sanitizer.sanitize(token.ownerAsString()))
                .with("expiryTimestamp", token.expiryTimestamp())
                .with("maxTimestamp", token.maxTimestamp())
                .with("version", 3)
                .text();
    }
}
