package io.heapflux.pipeline.stats;

import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.GcSpeeds;
import io.heapflux.schemas.results.KindDetail;
import io.heapflux.schemas.state.KindState;
import io.heapflux.schemas.wire.FlatEvent;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For each kind of collection in a run: its rates, phase times and speeds. */
public final class KindStatistics {
    private static final GcSpeeds NO_SPEEDS = new GcSpeeds();

    private record Kind(Counters sums, PhaseTable phases, Speeds speeds) {}

    private final Map<GcKind, Kind> kinds = new EnumMap<>(GcKind.class);

    /** Also in the map. Most collections are young, and the map costs each two more cache misses. */
    private @Nullable Kind young;

    public KindStatistics() {}

    KindStatistics(List<KindState> state) {
        for (KindState saved : state) {
            kinds.put(
                    saved.getKind(),
                    new Kind(new Counters(saved.getCounters()), new PhaseTable(saved), new Speeds(saved.getSpeeds())));
        }
    }

    public void add(FlatEvent gc) {
        Kind kind = gc.kind == GcKind.young && young != null ? young : kinds.get(gc.kind);
        if (kind == null) {
            kind = new Kind(new Counters(), new PhaseTable(), new Speeds());
            kinds.put(gc.kind, kind);
        }
        kind.sums.addCollection(gc);
        kind.phases.add(gc);
        if (gc.kind == GcKind.young || gc.kind == GcKind.old) {
            if (young == null) {
                young = kinds.get(GcKind.young);
            }
            kind.speeds.add(gc, young == null ? Double.NaN : Rates.survivalOfCommitted(young.sums));
        }
    }

    public long collections(GcKind name) {
        Kind kind = kinds.get(name);
        return kind == null ? 0 : kind.sums.get(Counter.COLLECTIONS);
    }

    /** Returns null before the first collection of that kind. */
    public @Nullable KindDetail detail(GcKind name) {
        Kind kind = kinds.get(name);
        if (kind == null) {
            return null;
        }
        GcSpeeds speeds = kind.speeds.toRecord();
        return new KindDetail(
                kind.phases.finalPauses(),
                Rates.survival(kind.sums),
                Rates.aliveRate(kind.sums),
                kind.phases.phases(),
                speeds.equals(NO_SPEEDS) ? null : speeds);
    }

    List<KindState> toState() {
        List<KindState> state = new ArrayList<>();
        kinds.forEach((name, kind) -> {
            KindState saved = new KindState();
            saved.setKind(name);
            saved.setCounters(kind.sums.toState());
            saved.setSpeeds(kind.speeds.toRecord());
            kind.phases.saveTo(saved);
            state.add(saved);
        });
        return state;
    }
}
