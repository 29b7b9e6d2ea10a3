package io.klamm.security.scram;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.admin.Outcome;
import io.klamm.metadata.admin.Refusal;
import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.AlterUserScramCredentialsRequestData;
import org.apache.kafka.common.message.AlterUserScramCredentialsRequestData.ScramCredentialUpsertion;
import org.apache.kafka.common.message.AlterUserScramCredentialsResponseData;
import org.apache.kafka.common.message.AlterUserScramCredentialsResponseData.AlterUserScramCredentialsResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.security.scram.ScramCredential;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.jspecify.annotations.Nullable;

/** Sets and removes SCRAM credentials. Each user's changes are made together or not at all. */
@Serves(api = ApiKeys.ALTER_USER_SCRAM_CREDENTIALS, minVersion = 0, maxVersion = 0)
public final class AlterScramHandler
        implements ApiHandler<AlterUserScramCredentialsRequestData, AlterUserScramCredentialsResponseData> {
    static final int MAX_NAME_CHARS = 1_000;
    private static final int MAX_SALT_BYTES = 1_024;

    /** Without {@code upsertion}, the credential is removed. */
    private record Alteration(byte mechanism, @Nullable ScramCredentialUpsertion upsertion) {}

    private final AdminWriter writer;

    @Inject
    AlterScramHandler(AdminWriter writer) {
        this.writer = writer;
    }

    @Override
    public CompletionStage<AlterUserScramCredentialsResponseData> handle(
            Caller caller, AlterUserScramCredentialsRequestData request) {
        ListMultimap<String, Alteration> byUser = LinkedListMultimap.create();
        request.deletions().forEach(asked -> byUser.put(asked.name(), new Alteration(asked.mechanism(), null)));
        request.upsertions().forEach(asked -> byUser.put(asked.name(), new Alteration(asked.mechanism(), asked)));
        List<String> users = List.copyOf(byUser.keySet());
        CompletionStage<List<Outcome<String>>> done = caller.access().mayOnCluster(AclOperation.ALTER)
                ? writer.run(
                        users,
                        AdminWriter.Mode.READ_BACK,
                        mirror -> user -> new AdminWriter.Change<>(
                                new Users(mirror).change(user, changesOf(user, byUser.get(user))), user))
                : completedFuture(Collections.nCopies(
                        users.size(), Outcome.refused(Refusal.of(Errors.CLUSTER_AUTHORIZATION_FAILED))));
        return done.thenApply(outcomes -> new AlterUserScramCredentialsResponseData()
                .setResults(Streams.zip(
                                users.stream(),
                                outcomes.stream(),
                                (user, outcome) -> new AlterUserScramCredentialsResult()
                                        .setUser(user)
                                        .setErrorCode(outcome.error().code())
                                        .setErrorMessage(outcome.message()))
                        .toList()));
    }

    private static Map<ScramMechanism, Optional<ScramCredential>> changesOf(String user, List<Alteration> alterations) {
        if (user.isEmpty() || user.length() > MAX_NAME_CHARS) {
            throw new Refusal(
                    Errors.UNACCEPTABLE_CREDENTIAL, "A user's name needs 1 to " + MAX_NAME_CHARS + " characters.");
        }
        Map<ScramMechanism, Optional<ScramCredential>> changes = new EnumMap<>(ScramMechanism.class);
        for (Alteration alteration : alterations) {
            ScramMechanism mechanism = Arrays.stream(ScramMechanism.values())
                    .filter(known -> known.type() == alteration.mechanism())
                    .findFirst()
                    .orElseThrow(() -> new Refusal(
                            Errors.UNSUPPORTED_SASL_MECHANISM,
                            "The mechanism must be SCRAM-SHA-256 or SCRAM-SHA-512."));
            if (changes.put(
                            mechanism,
                            Optional.ofNullable(alteration.upsertion()).map(asked -> credentialOf(mechanism, asked)))
                    != null) {
                throw new Refusal(Errors.DUPLICATE_RESOURCE, "The request changes one credential twice.");
            }
        }
        return changes;
    }

    private static ScramCredential credentialOf(ScramMechanism mechanism, ScramCredentialUpsertion asked) {
        if (asked.iterations() < mechanism.minIterations() || asked.iterations() > mechanism.maxIterations()) {
            throw new Refusal(
                    Errors.UNACCEPTABLE_CREDENTIAL,
                    "The iterations must be from " + mechanism.minIterations() + " to " + mechanism.maxIterations()
                            + ".");
        }
        if (asked.saltedPassword().length == 0 || asked.salt().length == 0 || asked.salt().length > MAX_SALT_BYTES) {
            throw new Refusal(
                    Errors.UNACCEPTABLE_CREDENTIAL,
                    "A credential needs a salted password, and a salt of 1 to " + MAX_SALT_BYTES + " bytes.");
        }
        return ScramCallbacks.formatterOf(mechanism)
                .generateCredential(asked.salt(), asked.saltedPassword(), asked.iterations());
    }
}
