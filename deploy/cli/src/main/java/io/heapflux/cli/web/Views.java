package io.heapflux.cli.web;

import static java.util.Objects.requireNonNullElse;

import io.heapflux.cli.web.Scan.Plan;
import io.heapflux.pipeline.web.AlertLog;
import io.heapflux.pipeline.web.FleetView;
import io.heapflux.pipeline.web.Json;
import io.heapflux.pipeline.web.LatestSummary;
import io.heapflux.pipeline.web.Range;
import io.heapflux.pipeline.web.RecentServices;
import io.heapflux.pipeline.web.RecentWindows;
import io.heapflux.pipeline.web.RunHistory;
import io.heapflux.pipeline.web.RunIndex;
import io.heapflux.pipeline.web.ServiceHistory;
import io.heapflux.schemas.Topic;
import io.heapflux.schemas.results.RunSummary;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The data of each view, and where in the topics to look for it. */
final class Views {
    private static final long ALERT_HISTORY_MS = Duration.ofDays(7).toMillis();
    /** Covers the usual delay between a moment and its record, and clocks that differ. */
    private static final long SLACK_MS = Duration.ofMinutes(5).toMillis();
    /** A condition that began this much earlier is still found for a range. */
    private static final long LEAD_MS = Duration.ofDays(1).toMillis();

    private static final long FLEET_BUDGET = 300_000;
    /** A service's window may be revised once for each of its runs. */
    private static final long SERVICES_BUDGET = 1_000_000;
    /** Records of other keys are not decoded, so many more can be looked at. */
    private static final long KEY_BUDGET = 10_000_000;

    private final Feed feed;
    private final Query query;
    private final long nowMs = System.currentTimeMillis();

    Views(Feed feed, Query query) {
        this.feed = feed;
        this.query = query;
    }

    @Nullable
    Json get(String name) {
        Json view = switch (name) {
            case "fleet" -> fleetView().fleet(query.filter(), query.limit());
            case "service" -> service(query.text("name"));
            case "run" -> run(query.text("id"));
            case "incidents" -> incidents();
            default -> null;
        };
        return view == null ? null : feed.withState(view).put("nowMs", nowMs);
    }

    private static Plan newest(long notBeforeMs) {
        return new Plan(null, notBeforeMs, Plan.NOW, FLEET_BUDGET);
    }

    private RunIndex runs() {
        return feed.read(List.of("runs"), () -> new Scan<>(Topic.RUNS, newest(0), new RunIndex()));
    }

    private RecentServices services() {
        Plan plan = new Plan(null, nowMs - RecentWindows.SPAN_MS, Plan.NOW, SERVICES_BUDGET);
        return feed.read(List.of("services"), () -> new Scan<>(Topic.SERVICES, plan, new RecentServices()));
    }

    private AlertLog alerts() {
        return feed.read(
                List.of("alerts"),
                () -> new Scan<>(Topic.ALERTS, newest(nowMs - ALERT_HISTORY_MS), new AlertLog(Range.ALL)));
    }

    private FleetView fleetView() {
        return new FleetView(runs(), services(), alerts(), nowMs);
    }

    /** A range with an end is read for itself, so that it is found however much has happened since. */
    private Json incidents() {
        Range range = query.range(nowMs);
        AlertLog log = !range.hasEnd()
                ? alerts()
                : feed.read(List.of("past alerts", range), () -> {
                    long toMs = range.toMs() + SLACK_MS;
                    Plan plan = new Plan(null, range.fromMs() - LEAD_MS, toMs, FLEET_BUDGET);
                    return new Scan<>(Topic.ALERTS, plan, new AlertLog(range));
                });
        return new FleetView(new RunIndex(), new RecentServices(), log, nowMs)
                .incidents(range, query.filter(), query.limit());
    }

    private Json service(String name) {
        Json view = fleetView().service(name, query.filter(), query.text("sort"), query.limit());
        RecentWindows recent = services().at(nowMs).get(name);
        long latestMs = recent == null ? nowMs : recent.endMs();
        Range asked = query.range(latestMs);
        Range range = asked.equals(Range.ALL) ? Range.following(latestMs, RecentWindows.SPAN_MS) : asked;
        // Its runs may count uptime, or have a clock that is ahead.
        long offsetMs = Range.isDate(latestMs) ? Math.min(0, nowMs - latestMs) : nowMs - latestMs;
        ServiceHistory history = feed.read(List.of("service", name, range), () -> {
            long aroundMs = range.hasEnd() ? range.toMs() + offsetMs : Plan.NOW;
            Plan plan = new Plan(name, range.fromMs() + offsetMs - SLACK_MS, aroundMs, KEY_BUDGET);
            return new Scan<>(Topic.SERVICES, plan, new ServiceHistory(range));
        });
        return view.put("history", history.toJson()).put("latestMs", latestMs);
    }

    private Json run(String id) {
        LatestSummary latest = feed.read(
                List.of("summary", id),
                () -> new Scan<>(Topic.RUNS, new Plan(id, 0, Plan.NOW, KEY_BUDGET), new LatestSummary()));
        RunSummary summary = latest.get();
        if (summary == null && feed.isLoading()) {
            return new Json();
        }
        // A run has no summary in its first minute, and retention may have removed it.
        long writtenMs = summary == null ? nowMs : latest.writtenMs();
        long endMs = summary == null ? nowMs : requireNonNullElse(summary.getEndMs(), 0L);
        Range life = latest.life(nowMs);
        Range range = query.range(endMs);
        boolean byTheClock = Range.isDate(endMs) && (summary == null || !Boolean.TRUE.equals(summary.getImported()));
        long aheadMs = Math.max(0, endMs - writtenMs);
        long aroundMs = byTheClock ? Math.min(writtenMs, range.toMs() - aheadMs) : writtenMs;
        Function<Long, Plan> since = fromMs -> new Plan(
                id, byTheClock ? Math.max(fromMs, life.fromMs()) - aheadMs - SLACK_MS : 0, aroundMs, KEY_BUDGET);
        RunHistory history = feed.read(
                List.of("windows", id, range, life),
                () -> new Scan<>(Topic.WINDOWS, since.apply(range.fromMs()), new RunHistory(range, life)));
        AlertLog alerts = feed.read(
                List.of("run alerts", id, range),
                () -> new Scan<>(Topic.ALERTS, since.apply(range.fromMs() - ALERT_HISTORY_MS), new AlertLog(range)));
        return history.toJson()
                .put("summary", summary)
                .put("incidents", alerts.incidentsInRange(nowMs))
                .put("alerts", alerts.alerts());
    }
}
