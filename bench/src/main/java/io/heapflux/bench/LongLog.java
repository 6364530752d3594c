package io.heapflux.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Long logs of each format, made by repeating a short one with its times moved on. */
@SuppressWarnings("ImmutableEnumChecker") // The seed has no state, and the list is an immutable one.
enum LongLog {
    UNIFIED_G1_PLAIN("G1", "gc", 200_000),
    UNIFIED_SERIAL("Serial", "gc*", 2_000_000),
    UNIFIED_PARALLEL("Parallel", "gc*", 2_000_000),
    UNIFIED_ZGC("Z", "gc*", 500_000),
    UNIFIED_SHENANDOAH("Shenandoah", "gc*", 500_000),
    UNIFIED_CMS(testLog("hotspot/cms-11.log"), "GC(0)", Stamp.GC_ID, Stamp.UPTIME_SECONDS),
    UNIFIED_GENERATIONAL_ZGC(testLog("hotspot/zgc-25.log"), "GC(0)", Stamp.GC_ID, Stamp.UPTIME_SECONDS),
    HOTSPOT_8_SERIAL(testLog("legacy/serial-8.log"), "[GC ", Stamp.ISO, Stamp.UPTIME_SECONDS),
    HOTSPOT_8_PARALLEL(testLog("legacy/parallel-8-comma.log"), "[GC ", Stamp.ISO, Stamp.UPTIME_SECONDS),
    HOTSPOT_8_CMS(testLog("legacy/cms-8.log"), "[GC ", Stamp.ISO, Stamp.UPTIME_SECONDS),
    HOTSPOT_8_G1(testLog("legacy/g1-8.log"), "[GC ", Stamp.ISO, Stamp.UPTIME_SECONDS),
    HOTSPOT_8_G1_PLAIN(testLog("legacy/g1-8-plain.log"), "[GC ", Stamp.ISO, Stamp.UPTIME_SECONDS),
    IBM_JAVA_8(Path.of("bench/seeds/ibm-java-8.log"), "<exclusive-start", Stamp.ISO, Stamp.XML_ID),
    IBM_JAVA_6(Path.of("bench/seeds/ibm-java-6.log"), "<af ", Stamp.IBM, Stamp.XML_ID),
    LOGCAT(testLog("android/logcat-synthetic.log"), " GC freed ", Stamp.DEVICE),
    HILOG(testLog("ark/hilog-synthetic.log"), " MB, ", Stamp.DEVICE),
    V8(testLog("v8/node26.log"), " ms: ", Stamp.UPTIME_MS),
    V8_NVP(testLog("v8/node20-nvp.log"), " ms: ", Stamp.UPTIME_MS);

    /** Lines after which the next copy would be another run. */
    private static final Pattern ENDINGS = Pattern.compile("</verbosegc>|has died|,exit");
    /** How HotSpot 8 ends a log. */
    private static final Pattern HEAP_SUMMARY = Pattern.compile("\nHeap\n( .*\n)+$");

    private interface Seed {
        String text() throws IOException, InterruptedException;
    }

    private final Seed seed;
    private final String firstRecord;
    private final List<Stamp> stamps;

    /** Repeats what the JDK that runs the benchmark writes. */
    LongLog(String collector, String tags, long seedBytes) {
        this.seed = () -> withoutLastGc(Files.readString(Churn.log(label() + "-seed", collector, tags, seedBytes)));
        this.firstRecord = "GC(0)";
        this.stamps = List.of(Stamp.GC_ID, Stamp.UPTIME_SECONDS);
    }

    /** Repeats a stored log, for a runtime that the machine need not have. */
    LongLog(Path stored, String firstRecord, Stamp... stamps) {
        this.seed = () -> withoutHeapSummary(Files.readString(stored));
        this.firstRecord = firstRecord;
        this.stamps = List.of(stamps);
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    Path ofSize(long bytes) throws IOException, InterruptedException {
        return InputFiles.cached(label() + "-" + bytes + ".log", log -> write(log, bytes));
    }

    private static Path testLog(String name) {
        return Path.of("producer/readers/src/test/resources", name);
    }

    private static String withoutHeapSummary(String log) {
        return HEAP_SUMMARY.matcher(log).replaceFirst("\n");
    }

    /** The exit may have cut it short. */
    private static String withoutLastGc(String log) {
        int id = log.lastIndexOf(" GC(");
        return log.substring(0, log.lastIndexOf('\n', log.indexOf(log.substring(id, log.indexOf(')', id) + 1))) + 1);
    }

    private void write(Path log, long bytes) throws IOException, InterruptedException {
        String text = seed.text();
        int bodyStart = text.lastIndexOf('\n', text.indexOf(firstRecord)) + 1;
        String body = text.substring(bodyStart)
                .lines()
                .filter(ENDINGS.asPredicate().negate())
                .collect(Collectors.joining("\n", "", "\n"));
        List<LongFunction<String>> pieces = pieces(body);
        try (Writer out = Files.newBufferedWriter(log)) {
            out.write(text, 0, bodyStart);
            for (long copy = 0, written = 0; written < bytes; copy++) {
                for (LongFunction<String> piece : pieces) {
                    String next = piece.apply(copy);
                    out.write(next);
                    written += next.length();
                }
            }
        }
    }

    /** Cuts the text into what stays and what moves with each copy. */
    private List<LongFunction<String>> pieces(String body) {
        List<LongFunction<String>> pieces = new ArrayList<>();
        Matcher matcher = Pattern.compile(
                        stamps.stream().map(stamp -> "(" + stamp.pattern + ")").collect(Collectors.joining("|")))
                .matcher(body);
        List<Function<String, LongFunction<String>>> movers =
                stamps.stream().map(stamp -> stamp.moverIn(body)).toList();
        int end = 0;
        while (matcher.find()) {
            String before = body.substring(end, matcher.start());
            pieces.add(copy -> before);
            pieces.add(movers.get(matcher.group(1) == null ? 1 : 0).apply(matcher.group()));
            end = matcher.end();
        }
        String rest = body.substring(end);
        pieces.add(copy -> rest);
        return pieces;
    }
}
