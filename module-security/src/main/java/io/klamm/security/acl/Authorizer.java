package io.klamm.security.acl;

import io.klamm.config.LiveConfig;
import io.klamm.config.SecurityConfig;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.lifecycle.Stage;
import io.klamm.core.spi.AccessControl;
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
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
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
        if (config.builtInAuthorizer()) {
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

    @Override
    public boolean mayBlock() {
        return false;
    }

    @Override
    public boolean allows(
            AuthorizableRequestContext client,
            AclOperation operation,
            ResourceType type,
            String name,
            boolean audited) {
        if (!config.authorizes()) {
            return true;
        }
        String principal = nameOf(client);
        boolean allowed = config.superUsers().contains(principal) || allows(principal, client, operation, type, name);
        if (!allowed && audited) {
            AUDIT.info(
                    "{} at {} is denied {} on {} {}, in {} on listener {}",
                    UserText.quote(principal),
                    client.clientAddress().getHostAddress(),
                    operation,
                    type,
                    UserText.quote(name),
                    ApiKeys.forId(client.requestType()).name,
                    client.listenerName());
        }
        return allowed;
    }

    @Override
    public boolean allowsAny(AuthorizableRequestContext client, AclOperation operation, ResourceType type) {
        String principal = nameOf(client);
        return !config.authorizes()
                || config.superUsers().contains(principal)
                || index.namesToTry(principal, type).anyMatch(name -> allows(principal, client, operation, type, name));
    }

    private boolean allows(
            String principal,
            AuthorizableRequestContext client,
            AclOperation operation,
            ResourceType type,
            String name) {
        AclIndex.Verdict verdict = index.judge(principal, client.clientAddress(), operation, type, name);
        return verdict == AclIndex.Verdict.ALLOWED
                || (verdict == AclIndex.Verdict.NO_ACL && config.allowEveryoneIfNoAclFound());
    }

    /** A plug-in's principal may have a {@code toString} of its own. */
    private static String nameOf(AuthorizableRequestContext client) {
        return client.principal().getPrincipalType() + ":" + client.principal().getName();
    }
}
