"""The actions of ClientProgram, with confluent-kafka."""

import signal
import sys
import threading

from confluent_kafka import Consumer, Producer, TopicPartition

servers, action, topic, *settings = sys.argv[1:]
common = {"bootstrap.servers": servers}


def subscribed(**callbacks):
    own = {"group.id": topic, "auto.offset.reset": "earliest", "enable.auto.commit": False}
    consumer = Consumer({**common, **own, **dict(setting.split("=") for setting in settings)})
    consumer.subscribe([topic], **callbacks)
    return consumer


def produce():
    producer = Producer(common)
    for partition in range(4):
        producer.produce(topic, f"first-{partition}", partition=partition)
    producer.flush()


def consume():
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    consumer = subscribed(on_revoke=lambda _, lost: print("revoked", *([each.partition] for each in lost), flush=True))
    while not stopping.is_set():
        if record := consumer.poll(0.1):
            consumer.commit(record, asynchronous=False)
            print(record.value().decode(), flush=True)
    consumer.close()


def transact():
    consumer = subscribed()
    producer = Producer({**common, "transactional.id": topic})
    producer.init_transactions()
    for end in (producer.commit_transaction, producer.abort_transaction, producer.commit_transaction):
        record = consumer.poll()
        producer.begin_transaction()
        producer.produce(f"{topic}-out", record.value())
        offset = TopicPartition(topic, record.partition(), record.offset() + 1)
        producer.send_offsets_to_transaction([offset], consumer.consumer_group_metadata())
        producer.flush()
        end()
    consumer.close()


{"produce": produce, "consume": consume, "transact": transact}[action]()
