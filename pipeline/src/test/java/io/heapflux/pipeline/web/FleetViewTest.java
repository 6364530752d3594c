package io.heapflux.pipeline.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.pipeline.stages.Replay;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.RunEnd;
import io.heapflux.schemas.events.RunStart;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Bucket;
import io.heapflux.schemas.results.Durations;
import io.heapflux.schemas.results.ServiceWindow;
import io.heapflux.schemas.results.Survival;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class FleetViewTest {
    private static final long NOW = Synthetic.DATE_MS;
    private static final long MINUTE = 60_000;
    private static final long HOUR = 60 * MINUTE;

    private final RunIndex runs = new RunIndex();
    private final RecentServices services = new RecentServices();
    private long offset;

    @Test
    void figuresAgeOutOnceAServiceStops() {
        window(NOW - 12 * MINUTE, NOW - 12 * MINUTE, 150);
        window(NOW - 3 * MINUTE, NOW - 3 * MINUTE, 7);
        summary("a", NOW - 2 * MINUTE, false, true);

        assertThat(fleetAt(NOW)).contains("\"longest\":[[200,150],[800,7]],\"maxMs\":150.0", state("no live runs"));
        assertThat(fleetAt(NOW + 6 * MINUTE)).contains("\"longest\":[[400,7]],\"maxMs\":7.0");
        assertThat(fleetAt(NOW + 13 * MINUTE)).contains("\"recent\":null", state("no live runs"));
    }

    @Test
    void oldWindowsThatWereJustWrittenAreNotRecent() {
        window(NOW - 5 * HOUR, NOW, 150);
        summary("a", NOW, false, false);

        assertThat(fleetAt(NOW)).contains("\"recent\":null", state("no recent data"));
        assertThat(Synthetic.text(view(NOW).service("shop", Filter.NONE, "", 9)))
                .contains("\"recent\":null");
        assertThat(services.at(NOW))
                .hasEntrySatisfying("shop", recent -> assertThat(recent.endMs()).isEqualTo(NOW - 5 * HOUR + 10_000));
    }

    @Test
    void windowsOfUptimeOrOfTheFutureCountFromTheirWriting() {
        window(NOW + 5 * HOUR, NOW - 6 * MINUTE, 150);
        window(40_000, NOW - 3 * MINUTE, 7);
        summary("a", NOW, false, false);

        assertThat(fleetAt(NOW)).contains("\"longest\":[[600,150],[800,7]]", state("healthy"));
        assertThat(fleetAt(NOW + 10 * MINUTE)).contains("\"maxMs\":7.0");
    }

    @Test
    void aFastForwardedRunDoesNotHideWhatItsServiceDoesAfterwards() {
        for (int window = 0; window < 1000; window++) {
            window(NOW + window * 10_000L, NOW - 10 * MINUTE, 3);
        }
        window(NOW - MINUTE, NOW, 150);

        assertThat(fleetAt(NOW)).contains("\"maxMs\":150.0");
        assertThat(Synthetic.numbers(fleetAt(NOW), "longest")).hasSize(2 * 180);
    }

    @Test
    void theHighestRevisionHoldsInAnyOrder() {
        services.add(windowOf(NOW - MINUTE, 2, 9), 2, NOW);
        services.add(windowOf(NOW - MINUTE, 3, 11), 3, NOW);
        services.add(windowOf(NOW - MINUTE, 1, 7), 1, NOW);

        assertThat(fleetAt(NOW)).contains("\"longest\":[[933,11]]");
    }

    @Test
    void aRunThatSentNoEndIsLiveForTenMinutesAndThenSilent() {
        window(NOW - 10_000, NOW, 7);
        summary("a", NOW, false, false);

        assertThat(fleetAt(NOW + 10 * MINUTE)).contains("\"liveRuns\":1", state("healthy"));
        assertThat(fleetAt(NOW + 11 * MINUTE)).contains(state("silent")).doesNotContain("\"liveRuns\":1");
        assertThat(Synthetic.text(view(NOW + 11 * MINUTE).service("shop", Filter.NONE, "", 9)))
                .contains("\"silent\":true", "\"liveRuns\":0");

        summary("b", NOW + HOUR, false, true);
        assertThat(fleetAt(NOW + HOUR)).contains(state("no live runs"));
    }

    @Test
    void aRunThatIsNotListedYetIsStarting() {
        summary("a", NOW - 5 * MINUTE, false, true);
        window(NOW - 20_000, NOW - 10_000, 7);

        assertThat(fleetAt(NOW)).contains(state("starting"));
        assertThat(fleetAt(NOW + 2 * MINUTE)).contains(state("no live runs"));
    }

    @Test
    void anImportedRunIsNeitherLiveNorSilent() {
        summary("a", NOW, true, false);

        assertThat(fleetAt(NOW)).contains(state("no live runs"));
        assertThat(fleetAt(NOW + HOUR)).contains(state("no live runs"));
    }

    @Test
    void aGoneRunLeadsNothingAndItsReplacementIsNotAffected() {
        AlertLog alerts = new AlertLog(Range.ALL);
        Supplier<String> shown =
                () -> Synthetic.text(new FleetView(runs, services, alerts, NOW).service("shop", Filter.NONE, "", 9));
        Alert dying = Synthetic.alert("first", "dead", NOW - 6 * MINUTE, AlertStatus.open);
        summary("dead", NOW - 6 * MINUTE, false, false);
        summary("replacement", NOW, false, false);
        alerts.add(dying, 0, NOW);
        alerts.add(Synthetic.sequel(dying, "gone", NOW - MINUTE), 1, NOW);

        assertThat(shown.get())
                .contains("\"affectedRuns\":0", "\"liveRuns\":1", "\"goneRuns\":1", "\"gone\":true")
                .doesNotContain("\"active\":true");

        alerts.add(Synthetic.alert("second", "replacement", NOW, AlertStatus.open), 2, NOW);

        assertThat(shown.get())
                .contains("\"affectedRuns\":1", "\"active\":true", "\"id\":\"second\"", "\"instanceCount\":1")
                .containsOnlyOnce("\"run\":\"dead\"");
    }

    private static String state(String name) {
        return "\"state\":\"" + name + "\"";
    }

    private FleetView view(long nowMs) {
        return new FleetView(runs, services, new AlertLog(Range.ALL), nowMs);
    }

    private String fleetAt(long nowMs) {
        return Synthetic.text(view(nowMs).fleet(Filter.NONE, 9));
    }

    private void window(long startMs, long writtenMs, long pauseMs) {
        services.add(windowOf(startMs, 1, pauseMs), offset++, writtenMs);
    }

    private static ServiceWindow windowOf(long startMs, long revision, long pauseMs) {
        ServiceWindow window = new ServiceWindow();
        window.setService("shop");
        window.setStartMs(startMs);
        window.setRevision(revision);
        window.setSurvival(new Survival());
        window.setPauses(Durations.newBuilder()
                .setCount(1)
                .setTotalMs((double) pauseMs)
                .setMaxMs((double) pauseMs)
                .build());
        window.setPauseHistogramNs(List.of(new Bucket(pauseMs * 1_000_000, 1L)));
        return window;
    }

    private void summary(String id, long writtenMs, boolean imported, boolean ended) {
        Replay replay = new Replay(results -> results.summaries().forEach(run -> runs.add(run, offset++, writtenMs)));
        RunEvents run = new RunEvents(id, "shop", "hotspot");
        Event start = run.next(writtenMs * 1_000_000);
        start.setStart(RunStart.newBuilder().setImported(imported).build());
        replay.accept(start);
        if (ended) {
            Event end = run.next(writtenMs * 1_000_000);
            end.setEnd(new RunEnd());
            replay.accept(end);
        }
        replay.finish();
    }
}
