package io.klamm.tools.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableList;
import io.klamm.tools.frame.ToolException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.internals.Topic;

/** One of the JSON files in which Kafka's tools are given topics or partitions. Its errors name the file. */
public record PartitionFile(Path path) {
    /** The objects in the file's list of that name, of which there is at least one. */
    public List<JsonNode> items(String list) {
        JsonNode root;
        try (InputStream in = Files.newInputStream(path)) {
            root = new ObjectMapper()
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(in);
        } catch (JsonProcessingException e) {
            throw refuse("is not well-formed JSON"
                    + (e.getLocation() == null
                            ? ""
                            : " in line " + e.getLocation().getLineNr()));
        } catch (IOException e) {
            throw new ToolException("The file " + path + " cannot be read", e);
        }
        if (root.has("version") && root.get("version").asInt() != 1) {
            throw refuse("has a version other than 1");
        }
        if (!root.path(list).isArray() || root.path(list).isEmpty()) {
            throw refuse("needs a list \"" + list + "\" that is not empty");
        }
        return ImmutableList.copyOf(root.get(list));
    }

    /** Each item of the list {@code partitions}, by the partition that it names. */
    public Map<TopicPartition, JsonNode> partitions() {
        Map<TopicPartition, JsonNode> partitions = new LinkedHashMap<>();
        for (JsonNode item : items("partitions")) {
            if (!item.path("partition").isInt()) {
                throw refuse("has an item without the number \"partition\"");
            }
            TopicPartition partition =
                    new TopicPartition(topicOf(item), item.get("partition").intValue());
            if (partitions.put(partition, item) != null) {
                throw refuse("names " + partition + " twice");
            }
        }
        return partitions;
    }

    public String topicOf(JsonNode item) {
        if (!item.path("topic").isTextual() || !Topic.isValid(item.get("topic").textValue())) {
            throw refuse("has an item without a legal name as its \"topic\"");
        }
        return item.get("topic").textValue();
    }

    /** {@code fault} goes on from "The file F". */
    public ToolException refuse(String fault) {
        return new ToolException("The file " + path + " " + fault + ".");
    }
}
