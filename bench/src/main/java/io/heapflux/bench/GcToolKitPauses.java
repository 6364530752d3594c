package io.heapflux.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.gctoolkit.GCToolKit;
import com.microsoft.gctoolkit.aggregator.Aggregates;
import com.microsoft.gctoolkit.aggregator.Aggregation;
import com.microsoft.gctoolkit.aggregator.Aggregator;
import com.microsoft.gctoolkit.aggregator.Collates;
import com.microsoft.gctoolkit.aggregator.EventSource;
import com.microsoft.gctoolkit.event.g1gc.G1GCPauseEvent;
import com.microsoft.gctoolkit.event.generational.GenerationalGCPauseEvent;
import com.microsoft.gctoolkit.event.zgc.FullZGCCycle;
import com.microsoft.gctoolkit.event.zgc.MajorZGCCycle;
import com.microsoft.gctoolkit.event.zgc.MinorZGCCycle;
import com.microsoft.gctoolkit.io.SingleGCLogFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The least that a program on GCToolKit can do with a log: write how many pauses it has, as GCViewer does. */
@Collates(GcToolKitPauses.Counter.class)
public final class GcToolKitPauses extends Aggregation {
    private static final int PAUSES_OF_ZGC_CYCLE = 3;
    private static final int PAUSES_OF_OLD_GENERATION = 2;

    private long count;

    @Aggregates({EventSource.G1GC, EventSource.GENERATIONAL, EventSource.ZGC, EventSource.SHENANDOAH})
    public static final class Counter extends Aggregator<GcToolKitPauses> {
        public Counter(GcToolKitPauses pauses) {
            super(pauses);
            register(G1GCPauseEvent.class, pause -> pauses.count++);
            register(GenerationalGCPauseEvent.class, pause -> pauses.count++);
            register(FullZGCCycle.class, cycle -> pauses.count += PAUSES_OF_ZGC_CYCLE);
            register(MinorZGCCycle.class, cycle -> pauses.count += PAUSES_OF_ZGC_CYCLE);
            register(MajorZGCCycle.class, cycle -> pauses.count += PAUSES_OF_ZGC_CYCLE + PAUSES_OF_OLD_GENERATION);
        }
    }

    public static void main(String[] args) throws IOException {
        // It prints each line that it has no rule for.
        System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        GcToolKitPauses pauses = new GcToolKitPauses();
        GCToolKit toolKit = new GCToolKit();
        toolKit.loadAggregation(pauses);
        toolKit.analyze(new SingleGCLogFile(Path.of(args[0])));
        Files.writeString(Path.of(args[1]), "pauseCount; " + pauses.count);
        // Its event bus would take a while to close.
        System.exit(0);
    }

    @Override
    public boolean hasWarning() {
        return false;
    }

    @Override
    public boolean isEmpty() {
        return count == 0;
    }
}
