package io.klamm.group;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import io.klamm.core.api.ApiHandlers;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.metrics.MetricSource;
import io.klamm.group.admin.DeleteGroupsHandler;
import io.klamm.group.admin.DescribeGroupsHandler;
import io.klamm.group.admin.ListGroupsHandler;
import io.klamm.group.classic.ClassicRules;
import io.klamm.group.classic.HeartbeatHandler;
import io.klamm.group.classic.JoinGroupHandler;
import io.klamm.group.classic.LeaveGroupHandler;
import io.klamm.group.classic.SyncGroupHandler;
import io.klamm.group.consumer.ConsumerGroupDescribeHandler;
import io.klamm.group.consumer.ConsumerGroupHeartbeatHandler;
import io.klamm.group.consumer.ConsumerRules;
import io.klamm.group.consumer.EitherProtocol;
import io.klamm.group.offsets.OffsetCommitHandler;
import io.klamm.group.offsets.OffsetDeleteHandler;
import io.klamm.group.offsets.OffsetFetchHandler;
import io.klamm.group.offsets.TxnOffsetCommitHandler;
import io.klamm.group.state.GroupMetrics;
import io.klamm.group.state.Groups;
import io.klamm.group.state.Membership;
import io.klamm.group.state.MemoryBudget;
import io.klamm.group.state.ReplyRoom;
import io.klamm.group.state.TopicCatalog;

/** The group coordinator. It runs on {@code CoordinatorModule}. */
public final class GroupModule extends AbstractModule {
    @Override
    protected void configure() {
        Service.bind(binder(), Groups.class);
        bind(MemoryBudget.class).in(Scopes.SINGLETON);
        bind(ReplyRoom.class).in(Scopes.SINGLETON);
        bind(ClassicRules.class).in(Scopes.SINGLETON);
        bind(ConsumerRules.class).in(Scopes.SINGLETON);
        bind(TopicCatalog.class).in(Scopes.SINGLETON);
        bind(Membership.Factory.class).to(EitherProtocol.Factory.class);
        MetricSource.bind(binder(), GroupMetrics.class);

        ApiHandlers.bind(binder(), JoinGroupHandler.class);
        ApiHandlers.bind(binder(), SyncGroupHandler.class);
        ApiHandlers.bind(binder(), HeartbeatHandler.class);
        ApiHandlers.bind(binder(), LeaveGroupHandler.class);
        ApiHandlers.bind(binder(), ConsumerGroupHeartbeatHandler.class);
        ApiHandlers.bind(binder(), ConsumerGroupDescribeHandler.class);

        ApiHandlers.bind(binder(), OffsetCommitHandler.class);
        ApiHandlers.bind(binder(), TxnOffsetCommitHandler.class);
        ApiHandlers.bind(binder(), OffsetFetchHandler.class);
        ApiHandlers.bind(binder(), OffsetDeleteHandler.class);

        ApiHandlers.bind(binder(), DescribeGroupsHandler.class);
        ApiHandlers.bind(binder(), ListGroupsHandler.class);
        ApiHandlers.bind(binder(), DeleteGroupsHandler.class);
    }
}
