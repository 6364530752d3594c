"""The Python half of `downstream`. Arguments: BOOTSTRAP REGISTRY_URL WORK_FOLDER."""
import json
import math
import re
import subprocess
import sys
from collections import Counter

import fastavro
from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, Producer, TopicPartition
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

bootstrap, registry_url, work = sys.argv[1:]
registry = SchemaRegistryClient({"url": registry_url})
producer = Producer({"bootstrap.servers": bootstrap, "enable.idempotence": True, "partitioner": "murmur2_random"})
EVENTS = "heapflux.events"
PUBLIC = ["events", "windows", "runs", "services", "alerts", "dead-letters"]
START_MS = 1_700_000_000_000
UNKNOWN_ID = b"\x00\x00\x0f\x42\x40 of nobody"

# Another producer's version: a few of the fields in another order, and one of its own.
OWN_SCHEMA = {"type": "record", "name": "Event", "namespace": "io.heapflux.schemas.events", "fields": [
    {"name": "zone", "type": "string", "default": "north"},
    {"name": "service", "type": "string"}, {"name": "runtime", "type": "string"}, {"name": "run", "type": "string"},
    {"name": "sequence", "type": "long"}, {"name": "endNs", "type": ["null", "long"]},
    {"name": "collection", "type": ["null", {"type": "record", "name": "GcCollection", "fields": [
        {"name": "pauseNs", "type": ["null", "long"]}]}]}]}


def expect(what, actual, expected):
    if actual != expected:
        sys.exit(f"downstream: {what}: expected {expected!r}, got {actual!r}")


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def heapflux(*args):
    return output_of("java", "-jar", "deploy/cli/target/heapflux.jar", *args, "--partitions", "2",
                     "--bootstrap", bootstrap, "--schema-registry", registry_url)


def example(name):
    return output_of(sys.executable, f"examples/python/{name}.py", bootstrap, registry_url)


def send_pauses(*pauses):
    encode = AvroSerializer(registry, json.dumps(OWN_SCHEMA))
    for sequence, at_s, pause_ms in pauses:
        event = {"run": "revised", "service": "revised", "runtime": "other", "sequence": sequence,
                 "endNs": (START_MS + at_s * 1000) * 1_000_000, "collection": {"pauseNs": pause_ms * 1_000_000}}
        producer.produce(EVENTS, encode(event, SerializationContext(EVENTS, MessageField.VALUE)), key="revised")
    expect("undelivered events", producer.flush(30), 0)


def read(suffix):
    topic = f"heapflux.{suffix}"
    decode = AvroDeserializer(registry)
    consumer = Consumer({"bootstrap.servers": bootstrap, "group.id": "check", "enable.auto.commit": False,
                         "isolation.level": "read_committed", "enable.partition.eof": True, "fetch.wait.max.ms": 10})
    unread, records = set(consumer.list_topics(topic, timeout=30).topics[topic].partitions), []
    consumer.assign([TopicPartition(topic, partition, OFFSET_BEGINNING) for partition in unread])
    while unread:
        message = consumer.poll(60)
        expect(f"{topic} is read to its end", message is not None, True)
        if message.error():
            expect(f"error on {topic}", message.error().code(), KafkaError._PARTITION_EOF)
            unread.discard(message.partition())
        elif message.value() != UNKNOWN_ID:
            records.append(decode(message.value(), SerializationContext(topic, MessageField.VALUE)))
    consumer.close()
    return records


def of(service, records, *fields):
    return [tuple(record[field] for field in fields) for record in records if record["service"] == service]


def check_topics(topics):
    expect("subjects", sorted(registry.get_subjects()), sorted(f"heapflux.{suffix}-value" for suffix in PUBLIC))
    expect("the revised run's windows", of("revised", topics["windows"], "startMs", "provisional", "collections"),
           [(START_MS, True, 1), (START_MS, False, 2), (START_MS + 10_000, True, 1)])
    expect("its service's windows", dict(of("revised", topics["services"], "startMs", "collections")),
           {START_MS: 2, START_MS + 10_000: 1})
    runs = {run["run"]: run for run in topics["runs"]}.values()
    expect("the example's run", of("scripts", runs, "status", "collector", "fullCollections", "lostEvents"),
           [("ended", "mark-sweep", 3, 0)])
    expect("its alerts", of("scripts", topics["alerts"], "rule", "status", "durationMs"), [("long-gc", "fired", 250.0)])
    expect("dead letters", [(letter["value"], letter["reason"]) for letter in topics["dead-letters"]],
           [(UNKNOWN_ID, "written with the schema id 1000000, which the registry does not know")])
    collections = Counter(event["run"] for event in topics["events"] if event["collection"])
    expect("runs with collections", len(collections), 4)
    expect("collections of each run", {run["run"]: run["collections"] for run in runs}, dict(collections))


def check_percentiles(events):
    """Works them out from the single events, which the example never sees."""
    pauses = {"(fleet)": []}
    for event in events:
        ns = (event["collection"] or {}).get("pauseNs") or (event.get("pause") or {}).get("durationNs")
        if ns is not None:
            for name in (event["service"], "(fleet)"):
                pauses.setdefault(name, []).append(ns / 1e6)
    printed = {line.split()[0]: re.findall(r"=([\d.]+)", line) for line in example("fleet_percentiles").splitlines()}
    expect("services with percentiles", printed.keys(), pauses.keys())
    for name, (count, *percentiles) in printed.items():
        expect(f"pauses of {name}", int(count), len(pauses[name]))
        for percent, ms in zip((50, 90, 99), percentiles, strict=True):
            exact = sorted(pauses[name])[math.ceil(len(pauses[name]) * percent / 100) - 1]
            expect(f"p{percent} of {name}, {ms}, is near {exact}", abs(float(ms) - exact) <= exact * 0.008 + 0.001, True)


def check_event_log(events):
    heapflux("record", "--out", f"{work}/events.avro")
    with open(f"{work}/events.avro", "rb") as log:
        logged = list(fastavro.reader(log))
    for service in {event["service"] for event in events}:
        fields = ["run", "sequence", "endNs"] + ([] if service == "revised" else ["start", "collection", "allocation"])
        expect(f"logged events of {service}", Counter(map(repr, of(service, logged, *fields))),
               Counter(map(repr, of(service, events, *fields))))


def check_reprocessing(runs):
    heapflux("reprocess", "--to-prefix", "again.")
    again = heapflux("tail", "runs", "--prefix", "again.", "--from-beginning", "--until-end").splitlines()
    expect("reprocessed runs", {run["run"]: run["collections"] for run in map(json.loads, again)},
           {run["run"]: run["collections"] for run in runs})


heapflux("engine", "--workload", "steady", "--heaps", "2", "--service", "checkout", "--for", "30s", "--fast-forward")
example("emit_events")
producer.produce(EVENTS, UNKNOWN_ID, key="nobody")
send_pauses((0, 1, 10))
heapflux("run", "--until-caught-up")
send_pauses((1, 2, 20), (2, 11, 40))
heapflux("run", "--until-caught-up")

topics = {suffix: read(suffix) for suffix in PUBLIC}
check_topics(topics)
check_percentiles(topics["events"])
check_event_log(topics["events"])
check_reprocessing(topics["runs"])
print("downstream: decoded", ", ".join(f"{len(records)} {suffix}" for suffix, records in topics.items()))
