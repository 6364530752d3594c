package io.heapflux.bench;

import java.util.List;

/** Times a task at the usual size and at ten times that, by turns. It may take ten times as long, and no more. */
record Growth<T>(Scorecard card, List<T> sizes) {
    static final int FACTOR = 10;

    interface Task<T> {
        void run(T size, int round) throws Exception;
    }

    void measure(String key, String label, int rounds, Task<T> task) throws Exception {
        measure(key, label, rounds, 0, task);
    }

    void measure(String key, String label, int rounds, long restMs, Task<T> task) throws Exception {
        System.err.println(label + "...");
        Samples usual = new Samples();
        Samples large = new Samples();
        for (int count = 0; count < rounds; count++) {
            int round = count;
            Thread.sleep(restMs);
            usual.time(() -> task.run(sizes.get(0), round));
            large.time(() -> task.run(sizes.get(1), round));
        }
        card.figure(key + "Ms", label + ": ms", usual.map(seconds -> seconds * 1000));
        card.figure(key + "TenfoldMs", "  ten times the input: ms", large.map(seconds -> seconds * 1000));
        card.atMost(key + "Growth", "  times as long", large.over(usual), FACTOR);
    }
}
