package io.klamm.security.acl;

import io.klamm.config.LiveConfig;
import io.klamm.config.SecurityConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.security.Access;
import io.klamm.core.security.AccessControl;
import io.klamm.core.security.Client;
import io.klamm.core.text.UserText;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.znode.AclNode;
import io.klamm.metadata.znode.BadZnodeException;
import io.klamm.metadata.znode.Znode;
import jakarta.inject.Inject;
import java.util.Set;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides by the ACLs in ZooKeeper, which it has read before any listener opens. Without an authorizer, all is allowed. */
public final class Authorizer implements AccessControl, Service {
    private static final Logger LOG = LoggerFactory.getLogger(Authorizer.class);
    private static final Logger AUDIT = LoggerFactory.getLogger("kafka.authorizer.logger");

    /** Stands for ACLs that have never been readable, since they may deny. */
    private static final Set<AccessControlEntry> UNREADABLE =
            Set.of(new AccessControlEntry("User:*", "*", AclOperation.ALL, AclPermissionType.DENY));

    private final SecurityConfig config;
    private final Mirrors mirrors;
    private final AclIndex index = new AclIndex();

    @Inject
    Authorizer(LiveConfig config, Mirrors mirrors) {
        this.config = config.current().security();
        this.mirrors = mirrors;
    }

    @Override
    public Stage stage() {
        return Stage.DYNAMIC_CONFIG;
    }

    @Override
    public void start() {
        if (config.authorizes()) {
            AclNode.ROOTS.forEach(root -> mirrors.follow(root, this::onNode));
        }
    }

    @Override
    public void stop() {}

    private void onNode(String path, @Nullable Znode node) {
        ResourcePattern pattern = AclNode.patternAt(path);
        if (pattern == null) {
            return;
        }
        try {
            index.put(pattern, AclNode.parse(node == null ? null : node.text()));
        } catch (BadZnodeException e) {
            boolean known = index.has(pattern);
            LOG.error(
                    "The znode {} cannot be used, because {}; {}",
                    UserText.quote(path),
                    e.getMessage(),
                    known ? "its last good ACLs stay" : "its resource is closed to all but super.users");
            if (!known) {
                index.put(pattern, UNREADABLE);
            }
        }
    }

    /** Why a client may not use the requests about ACLs in that way, or {@code NONE}. */
    Errors objection(Access access, AclOperation operation) {
        if (!access.mayOnCluster(operation)) {
            return Errors.CLUSTER_AUTHORIZATION_FAILED;
        }
        return config.authorizes() ? Errors.NONE : Errors.SECURITY_DISABLED;
    }

    @Override
    public boolean allows(Client client, AclOperation operation, ResourceType type, String name, boolean audited) {
        if (!config.authorizes()) {
            return true;
        }
        String principal = nameOf(client);
        boolean allowed = config.superUsers().contains(principal) || allows(principal, client, operation, type, name);
        if (!allowed && audited) {
            AUDIT.info(
                    "{} at {} is denied {} on {} {}, in {} on listener {}",
                    UserText.quote(principal),
                    client.address().getHostAddress(),
                    operation,
                    type,
                    UserText.quote(name),
                    client.api().name,
                    client.listenerName());
        }
        return allowed;
    }

    @Override
    public boolean allowsAny(Client client, AclOperation operation, ResourceType type) {
        String principal = nameOf(client);
        return !config.authorizes()
                || config.superUsers().contains(principal)
                || index.namesToTry(principal, type).anyMatch(name -> allows(principal, client, operation, type, name));
    }

    private boolean allows(String principal, Client client, AclOperation operation, ResourceType type, String name) {
        AclIndex.Verdict verdict = index.judge(principal, client.address(), operation, type, name);
        return verdict == AclIndex.Verdict.ALLOWED
                || (verdict == AclIndex.Verdict.NO_ACL && config.allowEveryoneIfNoAclFound());
    }

    /** A plug-in's principal may have a {@code toString} of its own. */
    private static String nameOf(Client client) {
        return client.principal().getPrincipalType() + ":" + client.principal().getName();
    }
}
