"""Emits one short run of a runtime of your own: its start, three collections and its end.

Usage: emit_events.py BOOTSTRAP REGISTRY_URL
"""
import itertools
import sys
import time
import uuid

from confluent_kafka import KafkaException, Producer
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

TOPIC = "heapflux.events"
bootstrap, registry_url = sys.argv[1:]

# The job has registered the schema. A field that is left out below takes its default.
registry = SchemaRegistryClient({"url": registry_url})
encode = AvroSerializer(registry, registry.get_latest_version(f"{TOPIC}-value").schema)
# Idempotence keeps a run's order. The partitioner is that of Java's client, so that all agree on a run's partition.
producer = Producer({"bootstrap.servers": bootstrap, "enable.idempotence": True, "partitioner": "murmur2_random"})
run, sequence = str(uuid.uuid4()), itertools.count()


def raise_if_undelivered(error, _message):
    if error:
        raise KafkaException(error)


def emit(**body):
    event = {"run": run, "sequence": next(sequence), "endNs": time.time_ns(), "service": "scripts", "runtime": "my-vm"}
    value = encode(event | body, SerializationContext(TOPIC, MessageField.VALUE))
    producer.produce(TOPIC, value, key=run, on_delivery=raise_if_undelivered)
    producer.poll(0)


emit(start={"instance": "worker-1", "collector": "mark-sweep"})
for pause_ms in (4, 12, 250):
    time.sleep(pause_ms / 1000)
    pause_ns = pause_ms * 1_000_000
    emit(collection={"kind": "full", "blocking": True, "durationNs": pause_ns, "pauseNs": pause_ns,
                     "heap": {"usedBeforeBytes": 64 << 20, "usedAfterBytes": 8 << 20}})
emit(end={"reason": "exit"})
producer.flush()
