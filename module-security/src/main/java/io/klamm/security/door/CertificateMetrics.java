package io.klamm.security.door;

import io.klamm.core.metrics.Catalog;
import io.klamm.core.metrics.MetricSource;
import jakarta.inject.Inject;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;

/** When each certificate that a listener presents runs out, its issuers' among them. */
public final class CertificateMetrics implements MetricSource {
    private record Presented(String listener, X509Certificate certificate) {
        List<String> tags() {
            return List.of(
                    "listener", listener,
                    "subject", certificate.getSubjectX500Principal().getName(),
                    "serial", certificate.getSerialNumber().toString(16));
        }
    }

    private final ListenerDoors doors;

    @Inject
    CertificateMetrics(ListenerDoors doors) {
        this.doors = doors;
    }

    @Override
    public void declare(Catalog catalog) {
        catalog.each(this::presented, Presented::tags)
                .under("klamm:type=Certificate")
                .gauge(
                        "ExpiryTimestampSeconds",
                        each -> each.certificate().getNotAfter().toInstant().getEpochSecond());
    }

    private List<Presented> presented() {
        List<Presented> all = new ArrayList<>();
        doors.serving().forEach((listener, door) -> {
            Tls tls = door.locks.tls();
            if (tls != null) {
                tls.certificates().forEach(certificate -> all.add(new Presented(listener, certificate)));
            }
        });
        return all;
    }
}
