package io.klamm.tools.tokens;

import static java.util.Comparator.comparingLong;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import io.klamm.core.text.UserText;
import io.klamm.tools.frame.ClientTool;
import io.klamm.tools.frame.JsonOutput;
import io.klamm.tools.frame.ToolException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.CreateDelegationTokenOptions;
import org.apache.kafka.clients.admin.DescribeDelegationTokenOptions;
import org.apache.kafka.clients.admin.ExpireDelegationTokenOptions;
import org.apache.kafka.clients.admin.RenewDelegationTokenOptions;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kafka-delegation-tokens}. */
@Command(
        description = "Creates, renews, expires and describes delegation tokens. It needs a login by SASL or TLS.",
        footer = {
            "  ${COMMAND-NAME} --bootstrap-server localhost:9093 --command-config alice.properties \\",
            "      --create --renewer-principal User:bob",
            "  ${COMMAND-NAME} --bootstrap-server localhost:9093 --command-config alice.properties --expire --hmac HMAC"
        })
final class DelegationTokensCommand extends ClientTool {
    private static final Map<String, List<String>> FLAGS_OF_ACTIONS = ImmutableMap.of(
            "--create", List.of("--owner-principal", "--renewer-principal", "--max-life-time-period"),
            "--renew", List.of("--hmac", "--renew-time-period"),
            "--expire", List.of("--hmac", "--expiry-time-period"),
            "--describe", List.of("--owner-principal"));

    @Option(names = "--create", description = "Creates a token, and prints it with its HMAC, which is its password.")
    boolean create;

    @Option(names = "--renew", description = "Lengthens a token's life.")
    boolean renew;

    @Option(names = "--expire", description = "Ends or shortens a token's life.")
    boolean expire;

    @Option(names = "--describe", description = "Prints the tokens of some owners, or all that you may see.")
    boolean describe;

    @Option(
            names = "--owner-principal",
            paramLabel = "TYPE:NAME",
            description = "Whose token it is; a new one is your own by default.")
    List<String> owners = new ArrayList<>();

    @Option(
            names = "--renewer-principal",
            paramLabel = "TYPE:NAME",
            description = "Who else may renew it; may be repeated.")
    List<String> renewers = new ArrayList<>();

    @Option(names = "--hmac", paramLabel = "BASE64", description = "The token to renew or expire.")
    @Nullable
    String hmac;

    @Option(
            names = "--max-life-time-period",
            paramLabel = "MS",
            description = "The limit of renewals; -1, the default, is the broker's.")
    long maxLifeMs = -1;

    @Option(
            names = "--renew-time-period",
            paramLabel = "MS",
            description = "Its life from now; -1, the default, is the broker's.")
    long renewMs = -1;

    @Option(
            names = "--expiry-time-period",
            paramLabel = "MS",
            description = "Its life from now; -1, the default, ends it at once.")
    long expiryMs = -1;

    @Mixin
    JsonOutput json = new JsonOutput();

    @Override
    protected void run() throws Exception {
        String action = oneOf(FLAGS_OF_ACTIONS.keySet().toArray(String[]::new));
        refuseOthers(action, FLAGS_OF_ACTIONS);
        switch (action) {
            case "--create" -> create();
            case "--describe" -> describe();
            case "--renew" -> {
                byte[] token = hmac(action);
                RenewDelegationTokenOptions options = new RenewDelegationTokenOptions().renewTimePeriodMs(renewMs);
                printExpiry(
                        "renew",
                        renewMs,
                        admin().renewDelegationToken(token, options)
                                .expiryTimestamp()
                                .get());
            }
            default -> {
                byte[] token = hmac(action);
                ExpireDelegationTokenOptions options = new ExpireDelegationTokenOptions().expiryTimePeriodMs(expiryMs);
                printExpiry(
                        "expire",
                        expiryMs,
                        admin().expireDelegationToken(token, options)
                                .expiryTimestamp()
                                .get());
            }
        }
    }

    private void create() throws ExecutionException, InterruptedException {
        if (owners.size() > 1) {
            throw new ToolException("A token has one --owner-principal.");
        }
        CreateDelegationTokenOptions options =
                new CreateDelegationTokenOptions().maxLifetimeMs(maxLifeMs).renewers(principals(renewers));
        principals(owners).forEach(options::owner);
        Token token = Token.of(
                admin().createDelegationToken(options).delegationToken().get());
        json.print(out(), token, () -> {
            out().println("Calling create token operation with renewers :" + options.renewers()
                    + " , max-life-time-period :" + maxLifeMs);
            out().println("Created delegation token with tokenId : " + token.tokenId());
            out().println();
            Token.print(List.of(token), out());
        });
    }

    private void describe() throws ExecutionException, InterruptedException {
        List<KafkaPrincipal> asked = principals(owners);
        // To a broker, an empty list of owners asks for no token, and no list for all.
        DescribeDelegationTokenOptions options =
                new DescribeDelegationTokenOptions().owners(asked.isEmpty() ? null : asked);
        List<Token> tokens = admin().describeDelegationToken(options).delegationTokens().get().stream()
                .map(Token::of)
                .sorted(comparingLong(Token::issueTimestamp).thenComparing(Token::tokenId))
                .toList();
        json.print(out(), tokens, () -> {
            out().println("Calling describe token operation for "
                    + (asked.isEmpty() ? "current user." : "owners: " + asked));
            out().println("Total number of tokens : " + tokens.size());
            Token.print(tokens, out());
        });
    }

    private void printExpiry(String verb, long periodMs, long expiryTimestamp) {
        json.print(out(), Map.of("expiryTimestamp", expiryTimestamp), () -> {
            out().println("Calling " + verb + " token operation with hmac :[hidden] , " + verb + "-time-period :"
                    + periodMs);
            out().println("Completed " + verb + " operation. New expiry date : " + Token.date(expiryTimestamp));
        });
    }

    private byte[] hmac(String action) {
        try {
            return Base64.getDecoder().decode(needed(hmac, "--hmac", action).strip());
        } catch (IllegalArgumentException e) {
            throw new ToolException("--hmac is not Base64, as --describe prints it.");
        }
    }

    private static List<KafkaPrincipal> principals(List<String> texts) {
        return texts.stream()
                .map(text -> {
                    List<String> parts = Splitter.on(':').limit(2).splitToList(text.strip());
                    if (parts.size() < 2) {
                        throw new ToolException(
                                "The principal " + UserText.quote(text) + " does not have the form User:NAME.");
                    }
                    return new KafkaPrincipal(parts.get(0), parts.get(1));
                })
                .toList();
    }
}
