package io.heapflux.readers;

import io.heapflux.readers.text.Line;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Knows lines about GC that give no figures, so that a log with no others is refused with its name and a way out. */
final class ForeignLines {
    /** The marker stands in every such line, and spares most others the pattern. */
    private record Kind(String marker, Pattern pattern, String problem) {
        Kind(String marker, String pattern, String problem) {
            this(marker, Pattern.compile(pattern), problem);
        }
    }

    private static final int MAX_LINE_BYTES = 4096;
    private static final String USE_JVM_LOG = ", which is not read. Give the JVM's own GC log";
    private static final String XLOG = " instead: -Xlog:gc*:gc.log:time,uptime,level,tags";

    private static final List<Kind> KINDS = List.of(
            new Kind(
                    "GC_",
                    "GC_[A-Z_]{3,24} freed <?\\d",
                    "is a log of Dalvik, the runtime of Android 4.4 and older, which is not read."
                            + " Give a logcat of ART instead, from Android 5 or later"),
            new Kind(
                    "[gc]",
                    "\\[gc]\\[(\\w{1,20}]\\[\\d{1,12}]\\[\\d{1,12}] duration|\\d{1,12}] overhead, spent) \\[",
                    "is the summary of slow GCs by Elasticsearch's or OpenSearch's JvmGcMonitorService" + USE_JVM_LOG
                            + " instead, which is logs/gc.log by default"),
            new Kind(
                    "GCInspector",
                    " GC in \\d{1,9} ?ms",
                    "is the summary of slow GCs by Cassandra's GCInspector" + USE_JVM_LOG + XLOG),
            new Kind(
                    "Detected pause in JVM",
                    "pause of approximately \\d",
                    "is the output of a JvmPauseMonitor" + USE_JVM_LOG + XLOG),
            new Kind("YGCT", "YGC +YGCT +FGC +FGCT", "is the output of jstat" + USE_JVM_LOG + XLOG),
            new Kind(
                    " ms clock, ",
                    "gc \\d{1,12} @[\\d.]{1,20}s \\d",
                    "is a gctrace of Go, a runtime that is not read. The logs of HotSpot, OpenJ9, Android, Ark and V8 are"),
            new Kind(
                    " ms: ",
                    "\\d ms: (Mark-[Ss]weep|Mark-Compact|Scavenge|Minor Mark-\\w{1,10}) .{0,40}\\d \\(",
                    "has lines of V8's GC trace, but none is a whole record. They may have been wrapped, as by a"
                            + " terminal or a web page. Give the output as Node wrote it, with one GC a line"));

    private ForeignLines() {}

    /** Returns what is wrong with a log that has this line and no figures, if the line shows it. */
    static @Nullable String problemOf(Line line) {
        if (line.end() - line.start() > MAX_LINE_BYTES) {
            return null;
        }
        for (Kind kind : KINDS) {
            if (line.indexOf(kind.marker(), line.start()) >= 0
                    && kind.pattern().matcher(line.toString()).find()) {
                return kind.problem();
            }
        }
        return null;
    }
}
