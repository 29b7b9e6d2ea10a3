package io.klamm.security.scram;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.time.IoThreads;
import io.klamm.metadata.mirror.Mirrors;
import jakarta.inject.Inject;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.DescribeUserScramCredentialsRequestData;
import org.apache.kafka.common.message.DescribeUserScramCredentialsResponseData;
import org.apache.kafka.common.message.DescribeUserScramCredentialsResponseData.CredentialInfo;
import org.apache.kafka.common.message.DescribeUserScramCredentialsResponseData.DescribeUserScramCredentialsResult;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;

/** Tells which users have which SCRAM mechanisms. Of a credential it shows only the number of iterations. */
@Serves(api = ApiKeys.DESCRIBE_USER_SCRAM_CREDENTIALS, minVersion = 0, maxVersion = 0)
public final class DescribeScramHandler
        implements ApiHandler<DescribeUserScramCredentialsRequestData, DescribeUserScramCredentialsResponseData> {
    private final Mirrors mirrors;
    private final IoThreads ioThreads;

    @Inject
    DescribeScramHandler(Mirrors mirrors, IoThreads ioThreads) {
        this.mirrors = mirrors;
        this.ioThreads = ioThreads;
    }

    @Override
    public CompletionStage<DescribeUserScramCredentialsResponseData> handle(
            Caller caller, DescribeUserScramCredentialsRequestData request) {
        Multiset<String> named = LinkedHashMultiset.create();
        if (request.users() != null) {
            request.users().forEach(user -> named.add(user.name()));
        }
        DescribeUserScramCredentialsResponseData reply =
                new DescribeUserScramCredentialsResponseData().setErrorMessage(null);
        if (!caller.access().mayOnCluster(AclOperation.DESCRIBE)) {
            Errors denied = Errors.CLUSTER_AUTHORIZATION_FAILED;
            return completedFuture(reply.setErrorCode(denied.code())
                    .setErrorMessage(denied.message())
                    .setResults(named.elementSet().stream()
                            .map(user -> failed(user, denied, denied.message()))
                            .toList()));
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    Users users = new Users(mirrors.latest());
                    return reply.setResults(
                            named.isEmpty()
                                    ? users.names()
                                            .map(user -> describe(users, user, 1))
                                            .filter(result -> result.errorCode() == 0)
                                            .toList()
                                    : named.elementSet().stream()
                                            .map(user -> describe(users, user, named.count(user)))
                                            .toList());
                },
                ioThreads);
    }

    private static DescribeUserScramCredentialsResult describe(Users users, String user, int times) {
        if (times > 1) {
            return failed(user, Errors.DUPLICATE_RESOURCE, "The request names this user more than once.");
        }
        DescribeUserScramCredentialsResult result =
                new DescribeUserScramCredentialsResult().setUser(user).setErrorMessage(null);
        users.credentialsOf(user)
                .forEach((mechanism, credential) -> result.credentialInfos()
                        .add(new CredentialInfo()
                                .setMechanism(mechanism.type())
                                .setIterations(credential.iterations())));
        return result.credentialInfos().isEmpty()
                ? failed(user, Errors.RESOURCE_NOT_FOUND, "The user has no SCRAM credential.")
                : result;
    }

    private static DescribeUserScramCredentialsResult failed(String user, Errors error, String message) {
        return new DescribeUserScramCredentialsResult()
                .setUser(user)
                .setErrorCode(error.code())
                .setErrorMessage(message);
    }
}
