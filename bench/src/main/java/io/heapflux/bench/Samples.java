package io.heapflux.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** One figure over the rounds of a benchmark. */
public record Samples(List<Double> values) {
    interface Task {
        void run() throws Exception;
    }

    Samples() {
        this(new ArrayList<>());
    }

    public static Samples of(double value) {
        return new Samples(List.of(value));
    }

    /** Adds the seconds that the task takes. */
    void time(Task task) throws Exception {
        long start = System.nanoTime();
        task.run();
        values.add((System.nanoTime() - start) / 1e9);
    }

    Samples skip(int rounds) {
        return new Samples(values.subList(rounds, values.size()));
    }

    public Samples map(DoubleUnaryOperator change) {
        return new Samples(values.stream().map(change::applyAsDouble).toList());
    }

    /** Divides round by round, so that a drift in the machine's speed cancels. */
    public Samples over(Samples other) {
        return new Samples(IntStream.range(0, values.size())
                .mapToObj(round -> values.get(round) / other.values.get(round))
                .toList());
    }

    double median() {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }

    double min() {
        return Collections.min(values);
    }

    public double max() {
        return Collections.max(values);
    }
}
