package io.klamm.metadata;

import com.google.inject.AbstractModule;
import com.google.inject.Scopes;
import com.google.inject.multibindings.Multibinder;
import io.klamm.core.http.ReadyCheck;
import io.klamm.core.identity.LocalBroker;
import io.klamm.core.lifecycle.Service;
import io.klamm.core.metrics.MetricSource;
import io.klamm.metadata.admin.AdminWriter;
import io.klamm.metadata.embedded.EmbeddedZooKeeper;
import io.klamm.metadata.identity.Admission;
import io.klamm.metadata.identity.Identity;
import io.klamm.metadata.identity.Registration;
import io.klamm.metadata.identity.StoredProducerIdBlocks;
import io.klamm.metadata.mirror.ImageLoader;
import io.klamm.metadata.mirror.LocalIncarnation;
import io.klamm.metadata.mirror.Mirrors;
import io.klamm.metadata.reports.ReportWriter;
import io.klamm.metadata.session.Session;
import io.klamm.metadata.session.SessionMetrics;
import io.klamm.metadata.session.Store;

/** ZooKeeper, this broker's place in it, and the image of what it holds. */
public final class MetadataModule extends AbstractModule {
    /** For the broker's list of modules. */
    public MetadataModule() {}

    @Override
    protected void configure() {

        // The first three share a stage, so they start in this order.
        Service.bind(binder(), EmbeddedZooKeeper.class);
        Service.bind(binder(), Session.class);
        Service.bind(binder(), Identity.class);
        Service.bind(binder(), ImageLoader.class);
        Service.bind(binder(), AdminWriter.class);
        Service.bind(binder(), ReportWriter.class);
        Service.bind(binder(), Registration.class);

        bind(Store.class).in(Scopes.SINGLETON);
        bind(Mirrors.class).in(Scopes.SINGLETON);
        bind(LocalIncarnation.class).in(Scopes.SINGLETON);

        bind(ZooKeeperAddress.class).to(EmbeddedZooKeeper.class);
        bind(ClusterLayout.class).to(Session.class);
        bind(LocalBroker.class).to(Identity.class);
        bind(Images.class).to(Mirrors.class);
        bind(LocalStatus.class).to(Registration.class);
        bind(ReplicaReports.class).to(ReportWriter.class);
        bind(FreshImages.class).to(ImageLoader.class);
        bind(ProducerIdBlocks.class).to(StoredProducerIdBlocks.class).in(Scopes.SINGLETON);
        Multibinder.newSetBinder(binder(), ReadyCheck.class).addBinding().to(Admission.class);
        MetricSource.bind(binder(), SessionMetrics.class);
    }
}
