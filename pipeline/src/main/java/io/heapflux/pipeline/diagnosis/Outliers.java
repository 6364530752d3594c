package io.heapflux.pipeline.diagnosis;

import io.heapflux.pipeline.report.Units;
import io.heapflux.pipeline.stats.Rule;
import io.heapflux.pipeline.stats.RuleSettings;
import io.heapflux.pipeline.stats.RunIdentity;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.pipeline.stats.Threshold;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.results.AlertStatus;
import io.heapflux.schemas.results.Figure;
import io.heapflux.schemas.results.FigureUnit;
import io.heapflux.schemas.results.InstancePauses;
import io.heapflux.schemas.state.OutliersState;
import io.heapflux.schemas.state.SuspectState;
import io.heapflux.schemas.stats.Windows;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Finds the runs of one service that are paused far more than the others, window after window. */
public final class Outliers {
    /** A service that has had no window to compare for this long has nothing left to stand out from. */
    public static final long GONE_MS = 60_000;

    private static final int LEAST_RUNS = 3;
    /** No single event raises it. */
    private static final long NO_SEQUENCE = -1;

    private final String service;
    private final RuleSettings settings;
    private final Map<String, SuspectState> suspects = new TreeMap<>();
    private long judgedUntilMs;

    /** When it last compared a window, by the clock of its caller. */
    public long judgedAtMs;

    public Outliers(String service, StageSettings stages) {
        this.service = service;
        this.settings = stages.rulesOf(service);
    }

    public Outliers(OutliersState state, StageSettings stages) {
        this(state.getService(), stages);
        state.getSuspects().forEach(suspect -> suspects.put(suspect.getRun(), suspect));
        judgedUntilMs = state.getJudgedUntilMs();
        judgedAtMs = state.getJudgedAtMs();
    }

    public static boolean canCompare(ServiceSums window) {
        return window.pauseContributors() >= LEAST_RUNS;
    }

    /** Takes the service's next window that {@link #canCompare can be compared}. */
    public void judge(ServiceSums window, List<Alert> alerts) {
        long startMs = window.key().startMs();
        if (startMs - judgedUntilMs >= GONE_MS) {
            drop(run -> true, alerts);
        }
        judgedUntilMs = startMs + Windows.LENGTH_MS;
        Set<String> standingOut = new HashSet<>();
        if (settings.isOn(Rule.OUTLIER)) {
            double pausedMs = window.pausedMs();
            for (InstancePauses run : window.mostPaused()) {
                double othersMs = Math.max(0, pausedMs - run.getTotalMs()) / (window.pauseContributors() - 1);
                if (standsOut(run, othersMs)) {
                    standingOut.add(run.getRun());
                    suspect(window, run, othersMs, alerts);
                }
            }
        }
        for (SuspectState suspect : List.copyOf(suspects.values())) {
            if (!standingOut.contains(suspect.getRun())) {
                suspect.setScore(suspect.getScore() - 1);
                if (suspect.getScore() == 0) {
                    clear(suspect, "It no longer stands out from its service, or has ended", alerts);
                }
            }
        }
    }

    private boolean standsOut(InstancePauses run, double othersMs) {
        SuspectState known = suspects.get(run.getRun());
        double scale = known != null && known.getOpenedMs() != null ? 2 / 3.0 : 1;
        return run.getTotalMs() >= scale * settings.get(Threshold.OUTLIER_PAUSED) * Windows.LENGTH_MS
                && run.getTotalMs() >= Math.max(1, scale * settings.get(Threshold.OUTLIER_FACTOR)) * othersMs;
    }

    private void suspect(ServiceSums window, InstancePauses run, double othersMs, List<Alert> alerts) {
        SuspectState suspect = suspects.computeIfAbsent(
                run.getRun(),
                id -> new SuspectState(
                        id,
                        run.getInstance(),
                        window.runtime(),
                        window.isReprocessed(),
                        0,
                        window.key().startMs(),
                        null));
        int needed = (int) Math.ceil(settings.get(Threshold.OUTLIER_FOR) / Windows.LENGTH_MS);
        suspect.setScore(Math.min(2 * needed, suspect.getScore() + 1));
        if (suspect.getOpenedMs() == null && suspect.getScore() >= needed) {
            suspect.setOpenedMs(judgedUntilMs);
            double share = Math.min(1, run.getTotalMs() / Windows.LENGTH_MS);
            double othersShare = Math.min(1, othersMs / Windows.LENGTH_MS);
            int others = window.pauseContributors() - 1;
            Alert alert = record(suspect, judgedUntilMs, AlertStatus.open);
            alert.setMessage("For " + Units.millis((double) (judgedUntilMs - suspect.getSinceMs()))
                    + " this instance has been paused far more than its service: lately " + Units.percent(share)
                    + " of the time, against " + Units.percent(othersShare) + " for the " + others + " others");
            alert.setFigures(List.of(
                    new Figure("share of time paused", share, FigureUnit.share),
                    new Figure("mean of the others", othersShare, FigureUnit.share),
                    new Figure("other runs", (double) others, FigureUnit.count),
                    new Figure("longest pause", run.getMaxMs(), FigureUnit.ms)));
            alerts.add(alert);
        }
    }

    /** Gives up on these runs, as no window to compare them in will come. */
    public void drop(Predicate<String> runs, List<Alert> alerts) {
        for (SuspectState suspect : List.copyOf(suspects.values())) {
            if (runs.test(suspect.getRun())) {
                clear(suspect, "The run has ended, or too few others are left to compare it with", alerts);
            }
        }
    }

    private void clear(SuspectState suspect, String message, List<Alert> alerts) {
        suspects.remove(suspect.getRun());
        if (suspect.getOpenedMs() != null) {
            Alert alert = record(suspect, suspect.getOpenedMs(), AlertStatus.resolved);
            alert.setMessage(message);
            alerts.add(alert);
        }
    }

    private Alert record(SuspectState suspect, long openedMs, AlertStatus status) {
        Alert alert = Alerts.of(
                Rule.OUTLIER,
                settings,
                new RunIdentity(suspect.getRun(), service, suspect.getRuntime(), null),
                openedMs);
        Alerts.setCondition(alert, status, suspect.getSinceMs());
        alert.setInstance(suspect.getInstance());
        alert.setImported(false);
        alert.setReprocessed(suspect.getReprocessed());
        alert.setSequence(NO_SEQUENCE);
        alert.setTimeMs(judgedUntilMs);
        return alert;
    }

    public boolean hasSuspects() {
        return !suspects.isEmpty();
    }

    public OutliersState toState() {
        List<SuspectState> copies = suspects.values().stream()
                .map(each -> SuspectState.newBuilder(each).build())
                .toList();
        return new OutliersState(service, copies, judgedUntilMs, judgedAtMs);
    }
}
