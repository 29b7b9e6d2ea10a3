import sys

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition
from kafka.admin import NewTopic

servers, name = sys.argv[1], "kafka-python"

admin = KafkaAdminClient(bootstrap_servers=servers)
admin.create_topics([NewTopic(name, 1, 1)])
producer = KafkaProducer(bootstrap_servers=servers)
print("partitions", len(producer.partitions_for(name)))

for value in (b"first", b"second"):
    producer.send(name, key=b"key", value=value).get()
    consumer = KafkaConsumer(name, bootstrap_servers=servers, group_id=name, auto_offset_reset="earliest")
    record = next(consumer)
    print("read", record.offset, record.key.decode(), record.value.decode())
    consumer.close()
    print("committed", admin.list_consumer_group_offsets(name)[TopicPartition(name, 0)].offset)

producer.close()
admin.delete_topics([name])
print("listed", str(name in admin.list_topics()).lower())
