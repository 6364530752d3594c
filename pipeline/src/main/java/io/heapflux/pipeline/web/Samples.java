package io.heapflux.pipeline.web;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Single events in order, as rows of a place, a weight and further figures. Past its capacity, the heaviest of each stretch stays. */
final class Samples {
    private final List<double[]> rows = new ArrayList<>();
    private int capacity;
    private long stride = 1;
    private long seen;

    Samples(int capacity) {
        this.capacity = capacity;
    }

    void add(double... row) {
        int slot = (int) (seen++ / stride);
        if (slot < rows.size()) {
            rows.set(slot, heavier(rows.get(slot), row));
        } else {
            rows.add(row);
            shrinkTo(capacity);
        }
    }

    void shrinkTo(int newCapacity) {
        capacity = newCapacity;
        while (rows.size() > capacity) {
            int kept = 0;
            for (int i = 0; i < rows.size(); i += 2) {
                rows.set(kept++, heavier(rows.get(i), rows.get(Math.min(i + 1, rows.size() - 1))));
            }
            rows.subList(kept, rows.size()).clear();
            stride *= 2;
        }
    }

    private static double[] heavier(double[] one, double[] other) {
        return other[1] > one[1] ? other : one;
    }

    Json toJson() {
        List<List<@Nullable Number>> sorted = new ArrayList<>();
        rows.stream().sorted(Comparator.comparingDouble(row -> row[0])).forEach(row -> {
            List<@Nullable Number> values = new ArrayList<>();
            values.add(Math.round(row[0]));
            Arrays.stream(row).skip(1).forEach(value -> values.add(Timeline.brief(value)));
            sorted.add(values);
        });
        return new Json().put("stride", stride).put("rows", sorted);
    }
}
