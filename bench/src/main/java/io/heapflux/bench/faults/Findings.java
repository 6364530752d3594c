package io.heapflux.bench.faults;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The promises that the job broke. Any thread may add one, and it is printed at once. */
final class Findings {
    private final AtomicInteger count = new AtomicInteger();

    void add(String finding) {
        count.incrementAndGet();
        System.err.println("BROKEN: " + finding);
    }

    int count() {
        return count.get();
    }

    /** Requires the same records under each key, each as often and in the same order. */
    <K, T> void compare(String what, Map<K, List<T>> expected, Map<K, List<T>> actual) {
        if (expected.isEmpty()) {
            add(what + ": the input gave none, so nothing was checked");
        }
        Set<K> keys = new LinkedHashSet<>(expected.keySet());
        keys.addAll(actual.keySet());
        Differences differences = new Differences();
        for (K key : keys) {
            differences.add(key, expected.getOrDefault(key, List.of()), actual.getOrDefault(key, List.of()));
        }
        if (differences.example != null) {
            add(what + ": " + differences);
        }
    }

    private static final class Differences {
        long missing;
        long repeated;
        long wrong;
        long reordered;

        @Nullable
        String example;

        <T> void add(Object key, List<T> expected, List<T> actual) {
            if (expected.equals(actual)) {
                return;
            }
            Map<T, Integer> owed = new HashMap<>();
            expected.forEach(record -> owed.merge(record, 1, Integer::sum));
            for (T record : actual) {
                if (!owed.containsKey(record)) {
                    wrong++;
                } else if (owed.merge(record, -1, Integer::sum) < 0) {
                    repeated++;
                }
            }
            long absent = owed.values().stream()
                    .mapToLong(count -> Math.max(0, count))
                    .sum();
            missing += absent;
            reordered += absent == 0 && expected.size() == actual.size() ? 1 : 0;
            if (example == null) {
                int at = Arrays.mismatch(expected.toArray(), actual.toArray());
                example = "record " + at + " of " + key + "\n    expected  " + show(expected, at) + "\n    committed "
                        + show(actual, at);
            }
        }

        private static String show(List<?> records, int at) {
            return at < records.size() ? String.valueOf(records.get(at)) : "nothing";
        }

        @Override
        public String toString() {
            return missing + " missing, " + repeated + " repeated, " + wrong + " not in the replay, and " + reordered
                    + " keys out of order. The first is " + example;
        }
    }
}
