import sys

from confluent_kafka import Consumer, Producer, TopicPartition
from confluent_kafka.admin import AdminClient, NewTopic

settings, name = {"bootstrap.servers": sys.argv[1]}, "confluent-kafka"

admin = AdminClient(settings)
admin.create_topics([NewTopic(name, 1, 1)])[name].result()
print("partitions", len(admin.list_topics(name).topics[name].partitions))

for value in (b"first", b"second"):
    producer = Producer(settings)
    producer.produce(name, key=b"key", value=value)
    producer.flush()
    consumer = Consumer({**settings, "group.id": name, "auto.offset.reset": "earliest"})
    consumer.subscribe([name])
    record = consumer.poll()
    print("read", record.offset(), record.key().decode(), record.value().decode())
    consumer.commit(record, asynchronous=False)
    print("committed", consumer.committed([TopicPartition(name, 0)])[0].offset)
    consumer.close()

admin.delete_topics([name], operation_timeout=30)[name].result()
print("listed", str(name in admin.list_topics().topics).lower())
