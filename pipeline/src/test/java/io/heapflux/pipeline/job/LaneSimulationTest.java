package io.heapflux.pipeline.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.pipeline.RandomRuns;
import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import io.heapflux.schemas.results.ServiceWindow;
import io.heapflux.schemas.wire.RecordDecoder;
import io.heapflux.schemas.wire.RecordEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.clients.consumer.ConsumerRecord;

class LaneSimulationTest {
    private static final byte[] POISON = {1, 2, 3};

    private final RecordEncoder encoder = new RecordEncoder();

    @Property(tries = 25, seed = "31")
    void crashesRebalancesAndDuplicatesChangeNoCommittedResult(@ForAll long seed) {
        check(seed, true);
    }

    @Example
    void withoutFencingTheSimulationFindsTheDamage() {
        assertThatThrownBy(() -> LongStream.range(0, 40).forEach(seed -> check(seed, false)))
                .isInstanceOf(AssertionError.class);
    }

    /** The limit of a partition changes with each rebalance, and a restore must shed just what was shed before. */
    @Property(tries = 10, seed = "32")
    void aFloodIsShedOnceWhateverFaultsStrike(@ForAll long seed) {
        Random random = new Random(seed);
        Simulation simulation = new Simulation(random, true, 600_000);
        for (int i = 0; i < 600; i++) {
            Event event = new Script("flood-" + i, "hotspot").gc(1000).events.get(0);
            simulation.publish(event.getRun().getBytes(UTF_8), encoder.encode(event));
            for (int ticks = random.nextInt(8); ticks > 0; ticks--) {
                simulation.tick();
            }
        }
        simulation.settle();

        assertThat(simulation.counters.shedRuns()).isPositive();
        assertThat(simulation.log.committed(Topic.WINDOWS))
                .filteredOn(window -> !window.getProvisional())
                .extracting(RunWindow::getRun)
                .hasSize(600)
                .doesNotHaveDuplicates();
    }

    private void check(long seed, boolean fenced) {
        Random random = new Random(seed);
        Simulation simulation = new Simulation(random, fenced, Long.MAX_VALUE);
        List<Event> events = RandomRuns.interleaved(random, 6, 100);
        int poisoned = 0;
        for (int i = 0; i < events.size(); i++) {
            Event repeat = events.get(random.nextInt(i + 1));
            for (Event event : random.nextInt(10) == 0 ? List.of(events.get(i), repeat) : List.of(events.get(i))) {
                simulation.publish(event.getRun().getBytes(UTF_8), encoder.encode(event));
            }
            if (random.nextInt(50) == 0) {
                simulation.publish(new byte[] {(byte) poisoned++}, POISON);
            }
            for (int ticks = random.nextInt(10); ticks > 0; ticks--) {
                simulation.tick();
            }
        }
        simulation.settle();

        SimulatedLog log = simulation.log;
        assertThat(simulation.counters.recoveries()).as("faults struck").isPositive();
        // The ticks for outliers go on, so one may just have begun.
        assertThat(log.open).as("no transaction is left open").allMatch(each -> log.nowMs - each.startMs < 1000);
        assertThat(log.committed(Topic.DEAD_LETTERS)).hasSize(poisoned).doesNotHaveDuplicates();
        // With the job's own markers in the input, even the provisional records must be those of a replay.
        Results expected = Script.replay(committedInput(log));
        assertThat(alertsOfRuns(log.committed(Topic.ALERTS))).isEqualTo(alertsOfRuns(expected.alerts()));
        assertThat(byRun(log.committed(Topic.WINDOWS), RunWindow::getRun))
                .isEqualTo(byRun(expected.windows(), RunWindow::getRun));
        assertThat(byRun(log.committed(Topic.RUNS), RunSummary::getRun))
                .isEqualTo(byRun(expected.summaries(), RunSummary::getRun));
        assertServices(log.committed(Topic.SERVICES), expected);
    }

    /** Leaves out {@code outlier}: these runs are hours apart in their own time, so their shares do not come together. */
    private static Map<String, List<Alert>> alertsOfRuns(List<Alert> alerts) {
        return byRun(
                alerts.stream()
                        .filter(alert -> !alert.getRule().equals("outlier"))
                        .toList(),
                Alert::getRun);
    }

    private static List<Event> committedInput(SimulatedLog log) {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        SimulatedLog.partitionsOf(Topic.EVENTS.name())
                .forEach(partition -> log.read(partition, 0, Integer.MAX_VALUE, records));
        RecordDecoder<Event> decoder = Topic.EVENTS.decoder();
        return records.stream()
                .filter(record -> !Arrays.equals(record.value(), POISON))
                .map(record -> decoder.decode(record.value()))
                .toList();
    }

    private static void assertServices(List<ServiceWindow> published, Results expected) {
        Map<Long, ServiceWindow> last = new HashMap<>();
        for (ServiceWindow window : published) {
            ServiceWindow before = last.put(window.getStartMs(), window);
            assertThat(window.getRevision()).isGreaterThan(before == null ? -1 : before.getRevision());
        }
        last.values().forEach(window -> window.setRevision(0));
        Map<Long, ServiceSums> merged = new HashMap<>();
        expected.shares().forEach(share -> merged.merge(share.key().startMs(), share, ServiceSums::add));
        assertThat(last).isNotEmpty().hasSameSizeAs(merged);
        merged.forEach((start, sums) -> assertThat(last.get(start)).isEqualTo(sums.toWindow(0)));
    }

    private static <T> Map<String, List<T>> byRun(List<T> records, Function<T, String> run) {
        return records.stream().collect(Collectors.groupingBy(run));
    }
}
