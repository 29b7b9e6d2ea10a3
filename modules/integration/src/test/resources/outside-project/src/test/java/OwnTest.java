import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.klamm.testkit.KlammCluster;
import io.klamm.testkit.KlammTest;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

@KlammTest(
        settings = "authorizer.class.name=io.klamm.examples.authorizer.OwnPrefixAuthorizer",
        topics = {@KlammTest.Topic(name = "ann.orders"), @KlammTest.Topic(name = "bob.orders")},
        users = @KlammTest.User(name = "ann", password = "a-password"))
class OwnTest {
    @Test
    void annWritesOnlyHerOwnTopics(KlammCluster cluster) throws Exception {
        try (Producer<String, String> ann =
                new KafkaProducer<>(cluster.clientSettings("ann"), new StringSerializer(), new StringSerializer())) {
            assertEquals(0, ann.send(new ProducerRecord<>("ann.orders", "x")).get().offset());
            ExecutionException denial = assertThrows(
                    ExecutionException.class,
                    () -> ann.send(new ProducerRecord<>("bob.orders", "x")).get());
            assertInstanceOf(TopicAuthorizationException.class, denial.getCause());
        }
    }
}
