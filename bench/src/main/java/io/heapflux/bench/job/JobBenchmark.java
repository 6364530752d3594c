package io.heapflux.bench.job;

import static java.util.Objects.requireNonNull;

import io.heapflux.bench.BrokerProcess;
import io.heapflux.bench.Commands;
import io.heapflux.bench.Samples;
import io.heapflux.bench.Scorecard;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;

/** The job against Kafka Streams and a bare consumer, each draining the same topic. The sides take turns. */
public final class JobBenchmark {
    private static final int WARM_UP_ROUNDS = 2;
    private static final int ROUNDS = 5;

    /** A round of theirs is so long that one warms them up. */
    private static final Set<Side> SLOW = EnumSet.of(Side.STREAMS_DSL, Side.STOCK_STORE);

    private static final int SLOW_ROUNDS = 2;

    private final Scorecard card;
    private final Backlog.Shape shape;
    private final String bootstrap;
    private final Backlog backlog;
    private final Map<Side, Samples> seconds = new EnumMap<>(Side.class);

    private JobBenchmark(Scorecard card, Backlog.Shape shape, BrokerProcess broker) throws Exception {
        this.card = card;
        this.shape = shape;
        bootstrap = broker.bootstrap();
        backlog = new Backlog(Connection.open(bootstrap, Topic.DEFAULT_PREFIX, Side.PARTITIONS));
        backlog.publish(shape);
        backlog.describe(card, shape);
    }

    public static void warm(Scorecard card) throws Exception {
        try (BrokerProcess broker = BrokerProcess.start()) {
            JobBenchmark benchmark = new JobBenchmark(card, Backlog.Shape.USUAL, broker);
            benchmark.timeWarm(Side.BARE_CONSUMER, Side.JOB, Side.TUNED_STREAMS, Side.STREAMS_DSL);
            benchmark.compare("vsTunedStreams", Side.TUNED_STREAMS, 2);
            benchmark.compare("vsStreamsDsl", Side.STREAMS_DSL, 5);
            benchmark.compare("vsBareConsumer", Side.BARE_CONSUMER, 0.5);
        }
    }

    public static void cold(Scorecard card) throws Exception {
        try (BrokerProcess broker = BrokerProcess.start()) {
            JobBenchmark benchmark = new JobBenchmark(card, Backlog.Shape.USUAL, broker);
            benchmark.timeCold();
            benchmark.compare("vsTunedStreams", Side.TUNED_STREAMS, 1.5);
        }
    }

    public static void manyRuns(Scorecard card) throws Exception {
        against(card, Backlog.Shape.MANY_RUNS);
    }

    public static void unbatched(Scorecard card) throws Exception {
        against(card, Backlog.Shape.UNBATCHED);
    }

    public static void stockStore(Scorecard card) throws Exception {
        try (BrokerProcess broker = BrokerProcess.start()) {
            JobBenchmark benchmark = new JobBenchmark(card, Backlog.Shape.SHORT, broker);
            benchmark.timeWarm(Side.JOB, Side.STOCK_STORE);
            benchmark.compare("vsStockStore", Side.STOCK_STORE, 2);
        }
    }

    private static void against(Scorecard card, Backlog.Shape shape) throws Exception {
        try (BrokerProcess broker = BrokerProcess.start()) {
            JobBenchmark benchmark = new JobBenchmark(card, shape, broker);
            benchmark.timeWarm(Side.BARE_CONSUMER, Side.JOB, Side.TUNED_STREAMS);
            benchmark.compare("vsTunedStreams", Side.TUNED_STREAMS, 1.5);
        }
    }

    private void timeWarm(Side... sides) throws Exception {
        Map<Side, SideProcess> processes = new EnumMap<>(Side.class);
        try {
            for (Side side : sides) {
                processes.put(side, new SideProcess(side, shape, bootstrap));
            }
            for (int round = 1 - WARM_UP_ROUNDS; round <= ROUNDS; round++) {
                for (Map.Entry<Side, SideProcess> side : processes.entrySet()) {
                    if (!SLOW.contains(side.getKey()) || (round >= 0 && round <= SLOW_ROUNDS)) {
                        time(side.getKey(), round, side.getValue()::drain);
                    }
                }
            }
        } finally {
            processes.values().forEach(SideProcess::close);
        }
        describeRates();
    }

    /** Each round is a new process, timed from its start. The first only warms the broker up. */
    private void timeCold() throws Exception {
        for (int round = 0; round <= ROUNDS; round++) {
            time(Side.JOB, round, () -> {
                long startNanos = System.nanoTime();
                Commands.output(Commands.heapflux("", "run", "--bootstrap", bootstrap, "--until-caught-up"));
                return (System.nanoTime() - startNanos) / 1e9;
            });
            time(Side.TUNED_STREAMS, round, () -> {
                long startNanos = System.nanoTime();
                try (SideProcess streams = new SideProcess(Side.TUNED_STREAMS, shape, bootstrap)) {
                    streams.drain();
                }
                return (System.nanoTime() - startNanos) / 1e9;
            });
        }
        describeRates();
    }

    private void time(Side side, int round, Callable<Double> drain) throws Exception {
        boolean writes = side != Side.BARE_CONSUMER;
        if (writes) {
            backlog.forgetResults();
        }
        double took = drain.call();
        System.err.printf(Locale.ROOT, "%s, %s: %.2f s%n", round < 1 ? "warm-up" : "round " + round, side.label, took);
        if (writes) {
            backlog.requireRightResults(side);
        }
        if (round >= 1) {
            seconds.computeIfAbsent(side, unused -> new Samples(new ArrayList<>()))
                    .values()
                    .add(took);
        }
    }

    private void describeRates() {
        seconds.forEach((side, samples) -> card.figure(
                side.key + "Rate",
                side.label + ", thousand events/s",
                samples.map(each -> shape.events / each / 1000)));
    }

    private void compare(String key, Side other, double target) {
        Samples ratios = requireNonNull(seconds.get(other)).over(requireNonNull(seconds.get(Side.JOB)));
        card.atLeast(key, "heapflux over " + other.label, ratios, target);
    }
}
