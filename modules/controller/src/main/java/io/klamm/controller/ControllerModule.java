package io.klamm.controller;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import io.klamm.controller.cluster.DescribeClusterHandler;
import io.klamm.controller.cluster.DescribeTopicPartitionsHandler;
import io.klamm.controller.cluster.MetadataHandler;
import io.klamm.controller.configs.AlterConfigsHandler;
import io.klamm.controller.configs.DescribeConfigsHandler;
import io.klamm.controller.configs.DynamicConfig;
import io.klamm.controller.configs.IncrementalAlterConfigsHandler;
import io.klamm.controller.configs.TopicSettingsInForce;
import io.klamm.controller.partitions.AlterReassignmentsHandler;
import io.klamm.controller.partitions.ElectLeadersHandler;
import io.klamm.controller.partitions.ListReassignmentsHandler;
import io.klamm.controller.policy.Policies;
import io.klamm.controller.role.ControlledShutdown;
import io.klamm.controller.role.Controller;
import io.klamm.controller.role.ControllerMetrics;
import io.klamm.controller.role.Janitor;
import io.klamm.controller.role.Sentinel;
import io.klamm.controller.role.ThrottleRelease;
import io.klamm.controller.topics.AutoTopics;
import io.klamm.controller.topics.CreatePartitionsHandler;
import io.klamm.controller.topics.CreateTopicsHandler;
import io.klamm.controller.topics.DeleteTopicsHandler;
import io.klamm.controller.topics.TopicDeclarations;
import io.klamm.core.api.ApiHandlers;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.metrics.MetricSource;

/** The controller's role, and the requests about the cluster, its topics and its settings. */
public final class ControllerModule extends AbstractModule {
    /** For the broker's list of modules. */
    public ControllerModule() {}

    @Override
    protected void configure() {
        Service.bind(binder(), DynamicConfig.class);
        Service.bind(binder(), TopicSettingsInForce.class);
        Service.bind(binder(), Policies.class);

        Service.bind(binder(), Sentinel.class);
        Service.bind(binder(), Controller.class);
        MetricSource.bind(binder(), ControllerMetrics.class);
        Service.bind(binder(), ControlledShutdown.class);
        Service.bind(binder(), Janitor.class);
        Service.bind(binder(), ThrottleRelease.class);
        Service.bind(binder(), TopicDeclarations.class);
        bind(AutoTopics.class).in(Scopes.SINGLETON);
        bind(InternalTopics.class).to(AutoTopics.class);
        ApiHandlers.bind(binder(), MetadataHandler.class);
        ApiHandlers.bind(binder(), DescribeClusterHandler.class);
        ApiHandlers.bind(binder(), DescribeTopicPartitionsHandler.class);
        ApiHandlers.bind(binder(), ElectLeadersHandler.class);
        ApiHandlers.bind(binder(), AlterReassignmentsHandler.class);
        ApiHandlers.bind(binder(), ListReassignmentsHandler.class);
        ApiHandlers.bind(binder(), CreateTopicsHandler.class);
        ApiHandlers.bind(binder(), CreatePartitionsHandler.class);
        ApiHandlers.bind(binder(), DeleteTopicsHandler.class);
        ApiHandlers.bind(binder(), DescribeConfigsHandler.class);
        ApiHandlers.bind(binder(), AlterConfigsHandler.class);
        ApiHandlers.bind(binder(), IncrementalAlterConfigsHandler.class);
    }
}
