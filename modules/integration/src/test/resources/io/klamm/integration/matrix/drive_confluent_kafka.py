"""The actions of ClientProgram, with confluent-kafka."""

import os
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


def carry():
    def on_delivery(error, _):
        if error:
            print("A write has failed:", error, file=sys.stderr, flush=True)
            os._exit(1)

    def write():
        for line in sys.stdin:
            name, key, value = line.split()
            producers[name].produce(name, value, key, on_delivery=on_delivery)
            producers[name].poll(0)

    # A batch must fit into one of the brokers' small segments.
    own = {"enable.idempotence": True, "linger.ms": 50, "batch.size": 16384}
    producers = {
        name: Producer({**common, **own, "compression.type": codec})
        for name, codec in (setting.split("=") for setting in settings)
    }
    writer = threading.Thread(target=write, daemon=True)
    writer.start()
    consumer = Consumer({**common, "group.id": topic, "auto.offset.reset": "earliest", "auto.commit.interval.ms": 300})
    consumer.subscribe(list(producers))
    while writer.is_alive():
        if (record := consumer.poll(0.1)) is not None:
            print(record.error() or record.value().decode(), flush=True)


{"produce": produce, "consume": consume, "transact": transact, "carry": carry}[action]()
