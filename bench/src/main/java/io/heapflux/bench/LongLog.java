package io.heapflux.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Long logs of each format, made by repeating a test log with its times moved on. */
@SuppressWarnings("ImmutableEnumChecker") // The list is an immutable one.
enum LongLog {
    UNIFIED_G1("hotspot/g1-17.log", "GC(0)", Stamp.GC_ID, Stamp.UPTIME_SECONDS),
    HOTSPOT_8_G1("legacy/g1-8.log", "[GC ", Stamp.ISO, Stamp.UPTIME_SECONDS),
    HOTSPOT_8_CMS("legacy/cms-8.log", "[GC ", Stamp.ISO, Stamp.UPTIME_SECONDS),
    HOTSPOT_8_PARALLEL("legacy/parallel-8-comma.log", "[GC ", Stamp.ISO, Stamp.UPTIME_SECONDS),
    OPENJ9("openj9/gencon.log", "<exclusive-start", Stamp.ISO, Stamp.XML_ID),
    IBM_JAVA_6("openj9/java6.log", "<af ", Stamp.IBM, Stamp.XML_ID),
    LOGCAT("android/logcat-synthetic.log", " GC freed ", Stamp.DEVICE),
    HILOG("ark/hilog-synthetic.log", " MB, ", Stamp.DEVICE),
    V8("v8/node26.log", " ms: ", Stamp.UPTIME_MS),
    V8_NVP("v8/node20-nvp.log", " ms: ", Stamp.UPTIME_MS);

    private static final Path FIXTURES = Path.of("producer", "readers", "src", "test", "resources");
    /** Lines after which the next copy would be another run. */
    private static final Pattern ENDINGS = Pattern.compile("</verbosegc>|has died|,exit");

    private final String fixture;
    private final String firstRecord;
    private final List<Stamp> stamps;

    LongLog(String fixture, String firstRecord, Stamp... stamps) {
        this.fixture = fixture;
        this.firstRecord = firstRecord;
        this.stamps = List.of(stamps);
    }

    Path ofSize(long bytes) throws IOException, InterruptedException {
        return InputFiles.cached(name().toLowerCase(Locale.ROOT) + "-" + bytes + ".log", log -> write(log, bytes));
    }

    private void write(Path log, long bytes) throws IOException {
        String text = Files.readString(FIXTURES.resolve(fixture));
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
        int end = 0;
        while (matcher.find()) {
            String before = body.substring(end, matcher.start());
            pieces.add(copy -> before);
            pieces.add(stamps.get(matcher.group(1) == null ? 1 : 0).moving(matcher.group()));
            end = matcher.end();
        }
        String rest = body.substring(end);
        pieces.add(copy -> rest);
        return pieces;
    }
}
