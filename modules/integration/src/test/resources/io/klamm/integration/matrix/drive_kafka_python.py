"""The actions of ClientProgram, with kafka-python, which has no transactions."""

import os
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


def carry():
    def fail(error):
        print("A write has failed:", repr(error), file=sys.stderr, flush=True)
        os._exit(1)

    def write():
        for line in sys.stdin:
            name, key, value = line.split()
            producers[name].send(name, value.encode(), key.encode()).add_errback(fail)

    # Without idempotence, only a single request in flight keeps the order over a retry.
    producers = {
        name: KafkaProducer(
            bootstrap_servers=servers,
            compression_type=None if codec == "none" else codec,
            acks="all",
            retries=sys.maxsize,
            max_in_flight_requests_per_connection=1,
            linger_ms=100,
            request_timeout_ms=90_000,
        )
        for name, codec in (setting.split("=") for setting in settings)
    }
    writer = threading.Thread(target=write, daemon=True)
    writer.start()
    consumer = KafkaConsumer(
        *producers,
        bootstrap_servers=servers,
        group_id=topic,
        auto_offset_reset="earliest",
        auto_commit_interval_ms=300,
        session_timeout_ms=60_000,
    )
    while writer.is_alive():
        for records in consumer.poll(100).values():
            for record in records:
                print(record.value.decode(), flush=True)


{"produce": produce, "consume": consume, "carry": carry}[action]()
