package io.klamm.group.admin;

import static org.apache.kafka.common.protocol.ApiKeys.LIST_GROUPS;

import io.klamm.core.api.ApiHandler;
import io.klamm.core.api.Caller;
import io.klamm.core.api.Serves;
import io.klamm.core.security.Access;
import io.klamm.group.state.Group;
import io.klamm.group.state.GroupShard;
import io.klamm.group.state.Groups;
import io.klamm.group.state.Membership;
import io.klamm.group.state.ReplyRoom;
import io.klamm.group.state.ReplyRoom.Claim;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.message.ListGroupsRequestData;
import org.apache.kafka.common.message.ListGroupsResponseData;
import org.apache.kafka.common.message.ListGroupsResponseData.ListedGroup;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.resource.ResourceType;

/** Lists the groups that this broker coordinates. Filters ignore case, and an empty one lets everything through. */
@Serves(api = LIST_GROUPS, minVersion = 0, maxVersion = 5)
public final class ListGroupsHandler implements ApiHandler<ListGroupsRequestData, ListGroupsResponseData> {
    private final Groups groups;
    private final ReplyRoom room;

    @Inject
    ListGroupsHandler(Groups groups, ReplyRoom room) {
        this.groups = groups;
        this.room = room;
    }

    @Override
    public CompletionStage<ListGroupsResponseData> handle(Caller caller, ListGroupsRequestData request) {
        Set<String> states = normalized(request.statesFilter());
        Set<String> types = normalized(request.typesFilter());
        Access access = caller.access();
        Predicate<String> visible = access.mayOnClusterQuietly(AclOperation.DESCRIBE)
                ? groupId -> true
                : groupId -> access.mayQuietly(AclOperation.DESCRIBE, ResourceType.GROUP, groupId);
        return room.during(
                caller,
                (long) request.statesFilter().size() + request.typesFilter().size(),
                ListGroupsHandler::refusal,
                claim -> groups.coordinator()
                        .callAll(
                                ListGroupsHandler::refusal, (shard, turn) -> list(shard, visible, states, types, claim))
                        .thenApply(ListGroupsHandler::merge));
    }

    private static ListGroupsResponseData refusal(Errors error) {
        return new ListGroupsResponseData().setErrorCode(error.code());
    }

    private static ListGroupsResponseData list(
            GroupShard shard, Predicate<String> visible, Set<String> states, Set<String> types, Claim claim) {
        ListGroupsResponseData part = new ListGroupsResponseData();
        for (Group group : shard.all()) {
            Membership members = group.membership();
            String state = members.state().toString();
            String type = lowerCase(members.type().toString());
            if (passes(states, lowerCase(state)) && passes(types, type) && visible.test(group.id())) {
                if (!claim.take(ReplyRoom.entryBytes(group.id()) + ReplyRoom.entryBytes(members.protocolType()))) {
                    return refusal(Claim.REFUSAL);
                }
                part.groups()
                        .add(new ListedGroup()
                                .setGroupId(group.id())
                                .setProtocolType(members.protocolType())
                                .setGroupState(state)
                                .setGroupType(type));
            }
        }
        return part;
    }

    /** A list with a partition missing would pass for complete, so the client has to ask again. */
    private static ListGroupsResponseData merge(List<ListGroupsResponseData> parts) {
        ListGroupsResponseData whole = new ListGroupsResponseData();
        for (ListGroupsResponseData part : parts) {
            // A partition that has just moved away is for its new leader to list.
            if (part.errorCode() != Errors.NONE.code() && part.errorCode() != Errors.NOT_COORDINATOR.code()) {
                return part;
            }
            whole.groups().addAll(part.groups());
        }
        return whole;
    }

    private static boolean passes(Set<String> filter, String value) {
        return filter.isEmpty() || filter.contains(value);
    }

    private static Set<String> normalized(List<String> filter) {
        return filter.stream().map(value -> lowerCase(value.trim())).collect(Collectors.toSet());
    }

    private static String lowerCase(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
