package io.heapflux.bench.faults;

import io.heapflux.bench.Samples;
import io.heapflux.bench.Scorecard;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Requires the same records under each key, each as often and in the same order. It is given a part at a time. */
final class Comparison<T> {
    private final String figure;
    private final String what;
    private final Function<T, ?> key;
    private long compared;
    private long missing;
    private long repeated;
    private long wrong;
    private long reordered;
    private @Nullable String example;

    Comparison(String figure, String what, Function<T, ?> key) {
        this.figure = figure;
        this.what = what;
        this.key = key;
    }

    void add(List<T> expected, List<T> actual) {
        compared += expected.size();
        Map<Object, List<T>> wanted = expected.stream().collect(Collectors.groupingBy(key));
        Map<Object, List<T>> found = actual.stream().collect(Collectors.groupingBy(key));
        Set<Object> keys = new LinkedHashSet<>(wanted.keySet());
        keys.addAll(found.keySet());
        keys.forEach(each -> compare(each, wanted.getOrDefault(each, List.of()), found.getOrDefault(each, List.of())));
    }

    private void compare(Object name, List<T> expected, List<T> actual) {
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
        long absent =
                owed.values().stream().mapToLong(count -> Math.max(0, count)).sum();
        missing += absent;
        reordered += absent == 0 && expected.size() == actual.size() ? 1 : 0;
        if (example == null) {
            int at = Arrays.mismatch(expected.toArray(), actual.toArray());
            example = "record " + at + " of " + name + "\n    expected  " + show(expected, at) + "\n    committed "
                    + show(actual, at);
        }
    }

    private static String show(List<?> records, int at) {
        return at < records.size() ? String.valueOf(records.get(at)) : "nothing";
    }

    void report(Findings findings, Scorecard card) {
        card.figure(figure, "compared: " + what, Samples.of((double) compared));
        findings.requireSome(what, compared);
        if (example != null) {
            findings.add(what + ": " + missing + " missing, " + repeated + " repeated, " + wrong
                    + " not in the replay, and " + reordered + " keys out of order. The first is " + example);
        }
    }
}
