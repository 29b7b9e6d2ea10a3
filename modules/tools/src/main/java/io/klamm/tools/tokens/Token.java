package io.klamm.tools.tokens;

import java.io.PrintStream;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.security.token.delegation.DelegationToken;
import org.apache.kafka.common.security.token.delegation.TokenInformation;

/** A delegation token as it is shown. Its times are milliseconds since 1970. */
record Token(
        String tokenId,
        String hmac,
        KafkaPrincipal owner,
        KafkaPrincipal requester,
        Collection<KafkaPrincipal> renewers,
        long issueTimestamp,
        long expiryTimestamp,
        long maxTimestamp) {
    private static final String ROW = "%-15s %-30s %-15s %-15s %-25s %-15s %-15s %s%n";

    static Token of(DelegationToken token) {
        TokenInformation about = token.tokenInfo();
        return new Token(
                about.tokenId(),
                token.hmacAsBase64String(),
                about.owner(),
                about.tokenRequester(),
                about.renewers(),
                about.issueTimestamp(),
                about.expiryTimestamp(),
                about.maxTimestamp());
    }

    static void print(List<Token> tokens, PrintStream out) {
        out.printf(ROW, "TOKENID", "HMAC", "OWNER", "REQUESTER", "RENEWERS", "ISSUEDATE", "EXPIRYDATE", "MAXDATE");
        for (Token token : tokens) {
            out.println();
            out.printf(
                    ROW,
                    token.tokenId,
                    token.hmac,
                    token.owner,
                    token.requester,
                    token.renewers,
                    date(token.issueTimestamp),
                    date(token.expiryTimestamp),
                    date(token.maxTimestamp));
        }
    }

    static String date(long timestampMs) {
        return DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm", Locale.ROOT)
                .format(Instant.ofEpochMilli(timestampMs).atZone(ZoneId.systemDefault()));
    }
}
