package io.heapflux.pipeline.stages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.heapflux.pipeline.Script;
import io.heapflux.pipeline.stats.Results;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.results.RunStatus;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.RunWindow;
import org.junit.jupiter.api.Test;

class RunLifeTest {
    @Test
    void silenceGivesProvisionalRecordsThatLaterEventsRevise() {
        Results results = new Script()
                .start(0)
                .gc(1000)
                .idle(0)
                .gc(2000)
                .gc(11_000)
                .end(12_000)
                .replay();

        assertThat(results.windows())
                .extracting(RunWindow::getStartMs, RunWindow::getProvisional, RunWindow::getCollections)
                .containsExactly(tuple(0L, true, 1L), tuple(0L, false, 2L), tuple(10_000L, false, 1L));
        assertThat(results.summaries())
                .extracting(RunSummary::getStatus, RunSummary::getProvisional)
                .containsExactly(
                        tuple(RunStatus.running, true), tuple(RunStatus.idle, true), tuple(RunStatus.ended, false));
    }

    @Test
    void aMarkerThatIsOvertakenOrRepeatedDoesNothing() {
        assertThat(new Script().start(0).gc(1000).idle(1).end(2000).replay().windows())
                .hasSize(1);
        assertThat(new Script().start(0).gc(1000).idle(0).idle(0).replay().windows())
                .hasSize(1);
    }

    @Test
    void aSummaryComesEveryMinuteOfTheRunsTime() {
        Script script = new Script().start(0);
        for (long at = 5000; at < 200_000; at += 5000) {
            script.heartbeat(at);
        }
        assertThat(script.replay().summaries())
                .extracting(RunSummary::getEndMs)
                .containsExactly(0L, 60_000L, 120_000L, 180_000L, 195_000L);
    }

    @Test
    void aRunWhoseStartWasLostIsCountedUnderItsService() {
        assertThat(new Script().lose(3).gc(1000).summary())
                .returns("shop", RunSummary::getService)
                .returns(1L, RunSummary::getCollections)
                .returns(3L, RunSummary::getLostEvents)
                .returns(Coverage.unknown, RunSummary::getCoverage);
    }

    @Test
    void anEventThatTheJobWouldRefuseIsLeftOutOfAReplayToo() {
        Script script = new Script().start(0).gc(1000, Script.pausing(-5)).gc(2000);
        Replay replay = new Replay(results -> {});
        script.events.forEach(replay);

        assertThat(script.summary()).returns(1L, RunSummary::getCollections).returns(1L, RunSummary::getLostEvents);
        assertThat(replay.notes()).singleElement().asString().contains("in event 1 of its run, a duration in ns is -5");
    }

    @Test
    void aLateEventCountsForTheRunAndInNoWindow() {
        Script script = new Script().start(0).gc(1000).gc(3000).gc(25_000).heartbeat(30_000);
        script.events.add(script.events.remove(2));

        assertThat(script.summary()).returns(3L, RunSummary::getCollections).returns(1L, RunSummary::getLateEvents);
        assertThat(script.replay().windows())
                .extracting(RunWindow::getCollections)
                .containsExactly(1L, 0L, 1L, 0L);
    }

    @Test
    void anEventThatWasGivenUpStillCountsWhenItComes() {
        Script script = new Script().start(0).gc(1000).gc(2000).gc(3000).end(4000);
        Event overtaken = script.events.remove(2);
        assertThat(script.summary()).returns(2L, RunSummary::getCollections).returns(1L, RunSummary::getLostEvents);

        script.events.add(overtaken);
        script.events.add(overtaken);
        assertThat(script.summary())
                .returns(3L, RunSummary::getCollections)
                .returns(0L, RunSummary::getLostEvents)
                .returns(RunStatus.ended, RunSummary::getStatus);
    }
}
