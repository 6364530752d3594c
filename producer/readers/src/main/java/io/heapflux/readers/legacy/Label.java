package io.heapflux.readers.legacy;

import io.heapflux.readers.hotspot.Collector;
import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import java.util.ArrayList;
import java.util.List;

/**
 * What follows an opening bracket. Only names from this table reach events, because other threads, the application's
 * among them, can write directly behind a label. Each exists once, so it is no record, whose equality is slower.
 */
final class Label {
    enum Role {
        /** A record of a pause. It ends with the pause's time. */
        PAUSE,
        YOUNG,
        OLD,
        /** Metaspace, or the permanent generation. */
        CLASSES,
        /** A timed part of a pause. */
        PHASE,
        /** A generation's occupancy in a pause of CMS. */
        CMS_MARK,
        CONCURRENT,
        SHENANDOAH,
        CPU,
        G1_PHASE,
        G1_SIZES,
        /** Written in one piece, with nothing that is read. */
        ASIDE,
        UNKNOWN
    }

    static final Label UNKNOWN = new Label("", Role.UNKNOWN, Collector.UNKNOWN);
    static final Label GC = new Label("GC", Role.PAUSE, Collector.UNKNOWN);
    static final Label FULL_GC = new Label("Full GC", Role.PAUSE, Collector.UNKNOWN);
    static final Label G1_PAUSE = new Label("GC pause", Role.PAUSE, Collector.G1);
    static final Label G1_REMARK = new Label("GC remark", Role.PAUSE, Collector.G1);
    static final Label G1_CLEANUP = new Label("GC cleanup", Role.PAUSE, Collector.G1);

    /** Without details, JDK 6 and older call the whole pause so. */
    static final Label PAR_NEW_PAUSE = new Label("ParNew", Role.PAUSE, Collector.CMS);

    /** Shenandoah writes its pauses and its concurrent phases alike, from one thread. */
    static final Label SHENANDOAH_STEP = new Label("", Role.PAUSE, Collector.SHENANDOAH);

    private static final Keywords<Label> ALL = table();

    private final String text;
    private final Role role;
    private final Collector collector;

    private Label(String text, Role role, Collector collector) {
        this.text = text;
        this.role = role;
        this.collector = collector;
    }

    String text() {
        return text;
    }

    Role role() {
        return role;
    }

    /** Returns the collector that such a bracket suggests. */
    Collector collector() {
        return collector;
    }

    /** Returns the longest label that stands at an index. */
    static Label at(Line line, int from) {
        Label label = ALL.at(line, from);
        return label == null ? UNKNOWN : label;
    }

    /** Returns the index behind the label of the bracket at an index. */
    int end(int bracket) {
        return bracket + 1 + text.length();
    }

    boolean isWrittenInOnePiece() {
        return role == Role.ASIDE || role == Role.CPU || role == Role.CONCURRENT || role == Role.CMS_MARK;
    }

    boolean isSpace() {
        return role == Role.YOUNG || role == Role.OLD || role == Role.CLASSES;
    }

    private static Keywords<Label> table() {
        List<Label> all = new ArrayList<>(List.of(GC, FULL_GC, G1_PAUSE, G1_REMARK, G1_CLEANUP));
        add(all, Role.YOUNG, Collector.SERIAL, "DefNew");
        add(all, Role.OLD, Collector.SERIAL, "Tenured");
        add(all, Role.YOUNG, Collector.PARALLEL, "PSYoungGen");
        add(all, Role.OLD, Collector.PARALLEL, "ParOldGen|PSOldGen");
        add(all, Role.YOUNG, Collector.CMS, "ParNew|ASParNew");
        add(all, Role.OLD, Collector.CMS, "CMS|ASCMS");
        add(all, Role.CLASSES, Collector.UNKNOWN, "Metaspace|Perm|PSPermGen|CMS Perm|ASCMS Perm");
        add(all, Role.CMS_MARK, Collector.CMS, "1 CMS-initial-mark|1 CMS-remark|1 ASCMS-initial-mark|1 ASCMS-remark");
        add(all, Role.CMS_MARK, Collector.CMS, "YG occupancy");
        add(all, Role.CONCURRENT, Collector.CMS, "CMS-concurrent-|ASCMS-concurrent-");
        add(all, Role.CONCURRENT, Collector.G1, "GC concurrent-");
        add(all, Role.SHENANDOAH, Collector.UNKNOWN, "Pause |Concurrent ");
        add(all, Role.CPU, Collector.UNKNOWN, "Times: user=");
        add(all, Role.G1_SIZES, Collector.G1, "Eden: | ");
        add(all, Role.G1_PHASE, Collector.G1, "Parallel Time|Code Root Fixup|Code Root Purge|Code Root Migration");
        add(all, Role.G1_PHASE, Collector.G1, "String Dedup Fixup|Clear CT|Other|Expand Heap|Root Region Scan Waiting");
        add(all, Role.ASIDE, Collector.UNKNOWN, "GC Worker|G1Ergonomics|GC concurrent-string|Unloading class ");
        for (String phases : List.of(
                "SoftReference|WeakReference|FinalReference|PhantomReference|JNI Weak Reference|Preclean ",
                "Rescan|grey object rescan|root rescan|dirty klass scan|weak refs processing|class unloading",
                "scrub symbol table|scrub string table|scrub symbol & string tables",
                "Finalize Marking|GC ref-proc|Unloading|System Dictionary Unloading|Parallel Unloading",
                "pre compact|marking phase|par mark|reference processing|summary phase|adjust roots|compaction phase",
                "drain task setup|dense prefix task setup|steal task setup|par compact|deferred updates|post compact",
                "compact perm gen|Class Histogram|Heap Dump")) {
            add(all, Role.PHASE, Collector.UNKNOWN, phases);
        }
        Keywords<Label> table = new Keywords<>();
        for (Label label : all) {
            table.add(label.text, label);
        }
        return table;
    }

    private static void add(List<Label> all, Role role, Collector collector, String texts) {
        for (String text : texts.split("\\|", -1)) {
            all.add(new Label(text, role, collector));
        }
    }
}
