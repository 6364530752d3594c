package io.heapflux.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.schemas.wire.HeapfluxRecord;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.junit.jupiter.api.Test;

class ContractsTest {
    @Test
    void everyEnumAndOptionalFieldHasADefault() {
        for (Schema schema : namedTypes(true)) {
            if (schema.getType() == Schema.Type.ENUM) {
                assertThat(schema.getEnumDefault()).as(schema.getName()).isNotNull();
            } else {
                assertThat(schema.getFields())
                        .filteredOn(field -> field.schema().isNullable())
                        .allMatch(Schema.Field::hasDefaultValue, "has a default in " + schema.getName());
            }
        }
    }

    @Test
    void everyTypeThatUsersReadIsDocumented() {
        assertThat(namedTypes(false))
                .hasSizeGreaterThan(25)
                .allSatisfy(schema ->
                        assertThat(schema.getDoc()).as(schema.getName()).isNotBlank());
    }

    private static Set<Schema> namedTypes(boolean withState) {
        Set<Schema> found = new LinkedHashSet<>();
        for (Topic<?> topic : Topic.ALL) {
            Class<? extends HeapfluxRecord> type = topic.type();
            if (withState || !topic.type().getPackageName().endsWith(".state")) {
                collect(SpecificData.getForClass(type).getSchema(type), found);
            }
        }
        return found;
    }

    private static void collect(Schema schema, Set<Schema> found) {
        switch (schema.getType()) {
            case ENUM -> found.add(schema);
            case RECORD -> {
                found.add(schema);
                schema.getFields().forEach(field -> collect(field.schema(), found));
            }
            case UNION -> schema.getTypes().forEach(branch -> collect(branch, found));
            case ARRAY -> collect(schema.getElementType(), found);
            default -> {}
        }
    }
}
