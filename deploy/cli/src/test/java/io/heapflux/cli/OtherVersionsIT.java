package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.wire.WriterSchemas;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedBroker.class)
class OtherVersionsIT {
    /** It lacks most of this version's fields, and has one of its own. */
    private static final Schema OTHER_EVENT = SchemaBuilder.record(
                    Topic.EVENTS.schema().getFullName())
            .fields()
            .requiredString("zone")
            .requiredString("run")
            .requiredLong("sequence")
            .requiredString("service")
            .requiredString("runtime")
            .endRecord();

    @TempDir
    Path folder;

    @Test
    void tailReadsAnEventWhoseSchemaIsOnlyOnTheSchemasTopic(Connection kafka) throws Exception {
        ByteBuffer encoded = new BinaryMessageEncoder<GenericRecord>(GenericData.get(), OTHER_EVENT)
                .encode(new GenericRecordBuilder(OTHER_EVENT)
                        .set("zone", "north")
                        .set("run", "r")
                        .set("sequence", 7L)
                        .set("service", "shop")
                        .set("runtime", "hotspot")
                        .build());
        byte[] event = new byte[encoded.remaining()];
        encoded.get(event);
        try (Producer<byte[], byte[]> producer = new KafkaProducer<>(
                new HashMap<>(kafka.properties()), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(
                            kafka.name(Topic.SCHEMAS),
                            WriterSchemas.keyOf(OTHER_EVENT),
                            WriterSchemas.valueOf(OTHER_EVENT)))
                    .get();
            producer.send(new ProducerRecord<>(kafka.name(Topic.EVENTS), "r".getBytes(UTF_8), event))
                    .get();
        }

        Cli tail = Cli.run(
                folder,
                "tail",
                "events",
                "--from-beginning",
                "--until-end",
                "--prefix",
                kafka.prefix(),
                "--bootstrap",
                SharedBroker.bootstrap(kafka));

        assertThat(tail.jsonLines()).singleElement().satisfies(line -> {
            assertThat(line.get("service").asText()).isEqualTo("shop");
            assertThat(line.get("sequence").longValue()).isEqualTo(7);
        });
    }
}
