package io.klamm.txn.post;

import io.klamm.core.api.TxnMarker;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.message.WriteTxnMarkersRequestData;
import org.apache.kafka.common.message.WriteTxnMarkersRequestData.WritableTxnMarker;
import org.apache.kafka.common.message.WriteTxnMarkersRequestData.WritableTxnMarkerTopic;
import org.apache.kafka.common.message.WriteTxnMarkersResponseData;
import org.apache.kafka.common.message.WriteTxnMarkersResponseData.WritableTxnMarkerTopicResult;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Markers as WriteTxnMarkers carries them. */
final class MarkerFormat implements Courier.Format<MarkerFormat.Item, WriteTxnMarkersResponseData> {
    private static final int MAX_PER_REQUEST = 2_000;

    record Item(TxnMarker marker, TopicPartition partition, Consumer<Errors> answer) {}

    @Override
    public Class<WriteTxnMarkersResponseData> replyType() {
        return WriteTxnMarkersResponseData.class;
    }

    /** Each item is an entry of its own, so that the reply's entries match them one for one. */
    @Override
    public ApiMessage pack(Deque<Item> waiting, List<Item> taken) {
        WriteTxnMarkersRequestData request = new WriteTxnMarkersRequestData();
        while (!waiting.isEmpty() && taken.size() < MAX_PER_REQUEST) {
            Item item = waiting.remove();
            taken.add(item);
            request.markers()
                    .add(new WritableTxnMarker()
                            .setProducerId(item.marker().producerId())
                            .setProducerEpoch(item.marker().producerEpoch())
                            .setTransactionResult(item.marker().commit())
                            .setCoordinatorEpoch(item.marker().coordinatorEpoch())
                            .setTransactionVersion((byte) (item.marker().newEpoch() ? 2 : 0))
                            .setTopics(List.of(new WritableTxnMarkerTopic()
                                    .setName(item.partition().topic())
                                    .setPartitionIndexes(
                                            List.of(item.partition().partition())))));
        }
        return request;
    }

    @Override
    public void unpack(List<Item> taken, @Nullable WriteTxnMarkersResponseData reply) {
        for (int i = 0; i < taken.size(); i++) {
            Stream<WritableTxnMarkerTopicResult> topics =
                    reply == null || reply.markers().size() != taken.size()
                            ? Stream.empty()
                            : reply.markers().get(i).topics().stream();
            taken.get(i)
                    .answer()
                    .accept(topics.flatMap(topic -> topic.partitions().stream())
                            .findFirst()
                            .map(answer -> Errors.forCode(answer.errorCode()))
                            .orElse(Errors.NETWORK_EXCEPTION));
        }
    }
}
