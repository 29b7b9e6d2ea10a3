package io.klamm.integration.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.klamm.integration.fixture.FreePort;
import io.klamm.integration.fixture.KafkaRelease;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A distributed Connect worker with exactly-once sources, whose state is in the cluster under test. */
final class ConnectWorker {
    private final Job job;
    private final String url = "http://127.0.0.1:" + FreePort.take();
    private final HttpClient http = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    /** Returns before it takes requests. */
    ConnectWorker(Job job, KafkaRelease release) throws IOException {
        this.job = job;
        String name = job.group + "-worker";
        List<String> settings = new ArrayList<>(List.of(
                "bootstrap.servers=" + job.servers(),
                "listeners=" + url,
                "group.id=" + name,
                "exactly.once.source.support=enabled",
                "plugin.discovery=service_load",
                "session.timeout.ms=60000",
                "offset.storage.partitions=1",
                "status.storage.partitions=1",
                "key.converter=org.apache.kafka.connect.storage.StringConverter",
                "value.converter=org.apache.kafka.connect.storage.StringConverter"));
        for (String store : List.of("config", "offset", "status")) {
            settings.add(store + ".storage.topic=" + name + "-" + store);
            settings.add(store + ".storage.replication.factor="
                    + job.site.cluster().ids().size());
        }
        job.start(release.tool(
                "org.apache.kafka.connect.cli.ConnectDistributed",
                Files.write(job.folder.resolve("worker.properties"), settings)));
    }

    /** A source connector that writes with the cell's codec, and commits after each poll. */
    void add(Cell cell, Map<String, String> own) throws IOException {
        Map<String, String> settings = new HashMap<>(own);
        settings.put("producer.override.compression.type", cell.codec().setting());
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/connectors/" + cell.topic() + "/config"))
                .header("Content-Type", "application/json")
                .PUT(HttpRequest.BodyPublishers.ofString(new ObjectMapper().writeValueAsString(settings)))
                .build();
        job.await("the connector " + cell.topic(), () -> {
            try {
                HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
                assertThat(response.statusCode()).as(response.body()).isNotEqualTo(HttpURLConnection.HTTP_BAD_REQUEST);
                return response.statusCode() < HttpURLConnection.HTTP_MULT_CHOICE;
            } catch (ConnectException notYetListening) {
                return false;
            }
        });
    }
}
