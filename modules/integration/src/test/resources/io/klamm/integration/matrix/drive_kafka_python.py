"""The actions of ClientProgram, with kafka-python, which has no transactions."""

import signal
import sys
import threading

from kafka import KafkaConsumer, KafkaProducer

servers, action, topic, *settings = sys.argv[1:]


def produce():
    producer = KafkaProducer(bootstrap_servers=servers)
    for partition in range(4):
        producer.send(topic, f"first-{partition}".encode(), partition=partition).get()
    producer.close()


def consume():
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    given = {key.replace(".", "_"): int(value) for key, value in (setting.split("=") for setting in settings)}
    consumer = KafkaConsumer(
        topic, bootstrap_servers=servers, group_id=topic, auto_offset_reset="earliest", enable_auto_commit=False, **given
    )
    while not stopping.is_set():
        for records in consumer.poll(100).values():
            consumer.commit()
            for record in records:
                print(record.value.decode(), flush=True)
    consumer.close()


{"produce": produce, "consume": consume}[action]()
