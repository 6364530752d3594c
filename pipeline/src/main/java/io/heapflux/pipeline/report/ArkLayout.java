package io.heapflux.pipeline.report;

import static java.util.Objects.requireNonNull;

import io.heapflux.pipeline.stats.KindStatistics;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcKind;
import io.heapflux.schemas.results.KindDetail;
import io.heapflux.schemas.results.PhaseTimes;
import io.heapflux.schemas.results.RunSummary;
import io.heapflux.schemas.results.SurvivalRates;
import io.heapflux.schemas.wire.FlatEvent;
import io.heapflux.schemas.wire.FlatEvent.Body;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** ArkCompiler's GC log: each collection's lines and blocks, and the statistics that it prints at exit. */
final class ArkLayout implements RuntimeReport.Layout {
    private static final Map<GcKind, String> SUMMARY_NAMES = new EnumMap<>(
            Map.of(GcKind.young, "YoungGC", GcKind.old, "OldGC", GcKind.full, "CompressGC", GcKind.shared, "SharedGC"));

    private final KindStatistics kinds = new KindStatistics();
    private String latestMemory = "";
    private boolean shared;

    @Override
    public String onEvent(FlatEvent flat) {
        if (flat.body != Body.COLLECTION) {
            return "";
        }
        Event event = flat.whole();
        boolean arkNames =
                event.getRuntime().equals(Runtimes.ENGINE) || event.getRuntime().equals(Runtimes.ARK);
        ArkCollection collection =
                new ArkCollection(requireNonNull(event.getCollection()), event.getService(), arkNames);
        kinds.add(flat);
        shared = collection.isShared();
        latestMemory = memory(collection, flat);

        ArkText head = new ArkText();
        collection.headline(head);
        collection.durations(head);
        return head + latestMemory + summary(flat.kind);
    }

    private static String memory(ArkCollection collection, FlatEvent flat) {
        ArkText out = new ArkText();
        collection.memory(out);
        KindStatistics alone = new KindStatistics();
        alone.add(flat);
        rates(out.message(), flat.kind, requireNonNull(alone.detail(flat.kind)), "Young ", "Heap ");
        return out.toString();
    }

    private String summary(GcKind kind) {
        String name = SUMMARY_NAMES.get(kind);
        KindDetail detail = kinds.detail(kind);
        if (name == null || detail == null) {
            return "";
        }
        PhaseTimes pauses = detail.getFinalPauses();
        ArkText out = new ArkText();
        out.message().line("/***************** GC summary statistic: *****************/");
        out.message()
                .figure(name + " occurs count", Long.toString(kinds.collections(kind)), "")
                .figure(name + " max pause:", pauses == null ? null : pauses.getMaxMs(), "ms")
                .figure(name + " min pause:", pauses == null ? null : pauses.getMinMs(), "ms")
                .figure(name + " average pause:", pauses == null ? null : pauses.getMeanMs(), "ms");
        rates(out, kind, detail, "Young average ", kind == GcKind.shared ? "SharedHeap average " : "Heap average ");
        return out.toString();
    }

    private static void rates(ArkText out, GcKind kind, KindDetail detail, String young, String heap) {
        if (kind == GcKind.young) {
            SurvivalRates rates = detail.getSurvival().getOfCommitted();
            out.figure(young + "copied rate:", rates == null ? null : rates.getCopied(), "")
                    .figure(young + "promoted rate:", rates == null ? null : rates.getPromoted(), "")
                    .figure(young + "survival rate:", rates == null ? null : rates.getSurvival(), "");
        } else {
            out.figure(heap + "alive rate:", detail.getAliveRate(), "");
        }
    }

    @Override
    public String atEnd(RunSummary run) {
        String title = "/******************* " + (shared ? "Shared" : "") + "GCStats statistic: *******************/";
        return new ArkText().message().line(title)
                + SUMMARY_NAMES.keySet().stream().map(this::summary).collect(Collectors.joining())
                + latestMemory;
    }

    @Override
    public @Nullable String missing(RunSummary run) {
        return null;
    }
}
