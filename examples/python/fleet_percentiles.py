"""Prints pause percentiles for each service and the whole fleet, from all that the windows topic holds.

Usage: fleet_percentiles.py BOOTSTRAP REGISTRY_URL
"""
import sys
from collections import Counter, defaultdict
from itertools import accumulate

from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, KafkaException, TopicPartition
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer
from confluent_kafka.serialization import MessageField, SerializationContext

TOPIC = "heapflux.windows"


def read_windows(bootstrap, registry):
    decode = AvroDeserializer(SchemaRegistryClient({"url": registry}))
    consumer = Consumer({"bootstrap.servers": bootstrap, "group.id": "fleet-percentiles", "enable.auto.commit": False,
                         "isolation.level": "read_committed", "enable.partition.eof": True})
    unread = set(consumer.list_topics(TOPIC, timeout=30).topics[TOPIC].partitions)
    consumer.assign([TopicPartition(TOPIC, partition, OFFSET_BEGINNING) for partition in unread])
    while unread:
        message = consumer.poll()
        if not message.error():
            yield decode(message.value(), SerializationContext(TOPIC, MessageField.VALUE))
        elif message.error().code() == KafkaError._PARTITION_EOF:
            unread.discard(message.partition())
        else:
            raise KafkaException(message.error())
    consumer.close()


def latest_versions(windows):
    """Yields each final window, and then the provisional ones that nothing has replaced."""
    provisional = defaultdict(dict)
    for window in windows:
        if window["provisional"]:
            provisional[window["run"]][window["startMs"]] = window
        else:
            provisional.pop(window["run"], None)
            yield window
    for of_run in provisional.values():
        yield from of_run.values()


def percentile_ms(histogram, percent):
    rank = (histogram.total() * percent + 99) // 100
    values = sorted(histogram)
    return next(ns for ns, seen in zip(values, accumulate(histogram[ns] for ns in values)) if seen >= rank) / 1e6


services = defaultdict(Counter)
for window in latest_versions(read_windows(*sys.argv[1:])):
    for bucket in window["pauseHistogramNs"]:
        services[window["service"]][bucket["value"]] += bucket["count"]
for name, histogram in [*sorted(services.items()), ("(fleet)", sum(services.values(), Counter()))]:
    if histogram:
        print(name, f"pauses={histogram.total()}", *(f"p{p}={percentile_ms(histogram, p):.3f}ms" for p in (50, 90, 99)))
