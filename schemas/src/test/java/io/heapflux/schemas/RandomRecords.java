package io.heapflux.schemas;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificData;

/** Fills every field that a schema has, so that a new field is tested without anyone remembering to. */
public final class RandomRecords {
    private static final List<String> TEXTS =
            List.of("a", "G1 Evacuation Pause", "größe-😀", "x".repeat(300), "12345678");

    private final Random random;

    public RandomRecords(long seed) {
        random = new Random(seed);
    }

    public <T> T next(Class<T> type) {
        return type.cast(value(SpecificData.getForClass(type).getSchema(type)));
    }

    private Object value(Schema schema) {
        return switch (schema.getType()) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case INT -> random.nextInt(5000);
            case LONG -> random.nextLong(1L << random.nextInt(50));
            case DOUBLE -> random.nextDouble();
            case STRING -> text();
            case BYTES -> ByteBuffer.wrap(new byte[] {(byte) random.nextInt()});
            case ENUM -> SpecificData.get().createEnum(pick(schema.getEnumSymbols()), schema);
            case UNION -> value(pick(schema.getTypes()));
            case ARRAY -> {
                List<Object> items = new ArrayList<>();
                for (int i = random.nextInt(4); i > 0; i--) {
                    items.add(value(schema.getElementType()));
                }
                yield items;
            }
            case MAP -> {
                Map<String, Object> entries = new HashMap<>();
                for (int i = random.nextInt(4); i > 0; i--) {
                    entries.put(text(), value(schema.getValueType()));
                }
                yield entries;
            }
            case RECORD -> {
                IndexedRecord record = (IndexedRecord) SpecificData.get().newRecord(null, schema);
                schema.getFields().forEach(field -> record.put(field.pos(), value(field.schema())));
                yield record;
            }
            default -> throw new AssertionError(schema);
        };
    }

    private String text() {
        return pick(TEXTS) + (random.nextBoolean() ? "" : random.nextInt(100_000));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
