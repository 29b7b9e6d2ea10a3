package io.klamm.tools.configs;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.klamm.tools.frame.Failures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialAlteration;
import org.apache.kafka.clients.admin.UserScramCredentialDeletion;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.admin.UserScramCredentialsDescription;
import org.apache.kafka.common.errors.ResourceNotFoundException;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.apache.kafka.common.quota.ClientQuotaFilter;
import org.apache.kafka.common.quota.ClientQuotaFilterComponent;
import org.jspecify.annotations.Nullable;

/** Quotas and SCRAM credentials through a broker, which has requests of their own for them. */
record AdminQuotas(Admin admin) {
    List<Configs.Described> describe(Entity pattern) throws Exception {
        Map<Entity, List<Configs.Setting>> found = new TreeMap<>(Entity.ORDER);
        ClientQuotaFilter filter = ClientQuotaFilter.containsOnly(
                pattern.parts().stream().map(AdminQuotas::filterOf).toList());
        admin.describeClientQuotas(filter).entities().get().forEach((owner, quotas) -> {
            Entity entity = new Entity(pattern.parts().stream()
                    .map(part -> Entity.Part.of(part.type(), owner.entries().get(wireName(part))))
                    .toList());
            new TreeMap<>(quotas)
                    .forEach((key, value) -> found.computeIfAbsent(entity, none -> new ArrayList<>())
                            .add(Configs.Setting.of(key, value.toString())));
        });
        if (pattern.isUserAlone()) {
            credentialsOf(pattern.first().name())
                    .forEach(user -> user.credentialInfos()
                            .forEach(credential -> found.computeIfAbsent(
                                            Entity.of(EntityType.USERS, user.name()), none -> new ArrayList<>())
                                    .add(Configs.Setting.of(
                                            credential.mechanism().mechanismName(),
                                            "iterations=" + credential.iterations()))));
        }
        return found.entrySet().stream()
                .map(each -> new Configs.Described(each.getKey(), each.getValue()))
                .toList();
    }

    /** Of all users, for null. */
    private Collection<UserScramCredentialsDescription> credentialsOf(@Nullable String user) throws Exception {
        return admin
                .describeUserScramCredentials(user == null ? List.of() : List.of(user))
                .all()
                .toCompletionStage()
                .exceptionallyCompose(failure -> Failures.unwrap(failure) instanceof ResourceNotFoundException
                        ? completedFuture(Map.of())
                        : failedFuture(failure))
                .toCompletableFuture()
                .get()
                .values()
                .stream()
                .filter(found -> !found.credentialInfos().isEmpty())
                .toList();
    }

    private static ClientQuotaFilterComponent filterOf(Entity.Part part) {
        if (part.isDefault()) {
            return ClientQuotaFilterComponent.ofDefaultEntity(wireName(part));
        }
        return part.name() == null
                ? ClientQuotaFilterComponent.ofEntityType(wireName(part))
                : ClientQuotaFilterComponent.ofEntity(wireName(part), part.name());
    }

    private static String wireName(Entity.Part part) {
        return switch (part.type()) {
            case USERS -> ClientQuotaEntity.USER;
            case CLIENTS -> ClientQuotaEntity.CLIENT_ID;
            default -> ClientQuotaEntity.IP;
        };
    }

    void alter(Entity entity, Map<String, String> set, Set<String> deleted) throws Exception {
        List<ClientQuotaAlteration.Op> quotas = new ArrayList<>();
        List<UserScramCredentialAlteration> credentials = new ArrayList<>();
        set.forEach((key, text) -> {
            if (Credential.isKey(key)) {
                Credential credential = Credential.parse(entity, key, text);
                credentials.add(new UserScramCredentialUpsertion(
                        entity.first().name(),
                        new ScramCredentialInfo(ScramMechanism.fromMechanismName(key), credential.iterations()),
                        credential.password()));
            } else {
                quotas.add(new ClientQuotaAlteration.Op(key, Double.valueOf(QuotaZnodes.valueOf(entity, key, text))));
            }
        });
        for (String key : deleted) {
            if (Credential.isKey(key)) {
                credentials.add(
                        new UserScramCredentialDeletion(entity.first().name(), ScramMechanism.fromMechanismName(key)));
            } else {
                quotas.add(new ClientQuotaAlteration.Op(key, null));
            }
        }
        if (!quotas.isEmpty()) {
            Map<String, @Nullable String> owner = new HashMap<>();
            entity.parts().forEach(part -> owner.put(wireName(part), part.name()));
            admin.alterClientQuotas(List.of(new ClientQuotaAlteration(new ClientQuotaEntity(owner), quotas)))
                    .all()
                    .get();
        }
        // Kafka's own brokers take one change for each user in a request.
        for (UserScramCredentialAlteration credential : credentials) {
            admin.alterUserScramCredentials(List.of(credential)).all().get();
        }
    }
}
