package io.heapflux.pipeline.stages;

import io.heapflux.pipeline.diagnosis.Outliers;
import io.heapflux.pipeline.stats.ServiceSums;
import io.heapflux.pipeline.stats.StageSettings;
import io.heapflux.schemas.results.Alert;
import io.heapflux.schemas.state.Checkpoint;
import io.heapflux.schemas.state.OutliersState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The services that have a suspect for {@code outlier}. */
final class OutlierTable {
    static final Comparator<ServiceSums.Key> OLDEST_FIRST =
            Comparator.comparingLong(ServiceSums.Key::startMs).thenComparing(ServiceSums.Key::service);

    private final StageSettings settings;
    private final Map<String, Outliers> services = new TreeMap<>();
    private final Set<String> changed = new HashSet<>();
    private final List<Alert> alerts = new ArrayList<>();

    OutlierTable(StageSettings settings) {
        this.settings = settings;
    }

    void judge(ServiceSums window, long nowMs) {
        if (!Outliers.canCompare(window)) {
            return;
        }
        String service = window.key().service();
        boolean known = services.containsKey(service);
        Outliers outliers = services.computeIfAbsent(service, name -> new Outliers(name, settings));
        outliers.judge(window, alerts);
        outliers.judgedAtMs = nowMs;
        if (known || outliers.hasSuspects()) {
            changed.add(service);
        }
        if (!outliers.hasSuspects()) {
            services.remove(service);
        }
    }

    /** Gives up on the services that have had nothing to compare for long. */
    void dropGone(long nowMs) {
        services.forEach((service, outliers) -> {
            if (nowMs - outliers.judgedAtMs >= Outliers.GONE_MS) {
                outliers.drop(run -> true, alerts);
                changed.add(service);
            }
        });
        services.values().removeIf(outliers -> !outliers.hasSuspects());
    }

    void dropRuns(Predicate<String> runs) {
        services.values().forEach(outliers -> outliers.drop(runs, alerts));
    }

    boolean isEmpty() {
        return services.isEmpty();
    }

    List<Alert> takeAlerts() {
        List<Alert> taken = List.copyOf(alerts);
        alerts.clear();
        return taken;
    }

    int changedKeys() {
        return changed.size();
    }

    void checkpointChanged(BiConsumer<String, @Nullable Checkpoint> sink) {
        for (String service : changed) {
            Outliers outliers = services.get(service);
            Checkpoint value = null;
            if (outliers != null) {
                value = new Checkpoint();
                value.setOutliers(outliers.toState());
            }
            sink.accept("outliers/" + service, value);
        }
        changed.clear();
    }

    void restore(OutliersState state) {
        services.put(state.getService(), new Outliers(state, settings));
    }
}
