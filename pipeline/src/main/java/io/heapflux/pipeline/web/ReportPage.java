package io.heapflux.pipeline.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a report's data, scripts and styles into one file. */
final class ReportPage {
    private static final Pattern SLOT = Pattern.compile("\\{\\{([a-z./-]+)}}");
    private static final Pattern IMPORT = Pattern.compile("from '\\./([a-z-]+\\.js)'");

    private ReportPage() {}

    static byte[] around(Json data) {
        Map<String, String> modules = new HashMap<>();
        addModule("report.js", modules);
        Map<String, Json> generated = Map.of("data", data, "modules", new Json().put("imports", modules));
        return SLOT.matcher(asset("report.html"))
                .replaceAll(slot -> {
                    Json json = generated.get(slot.group(1));
                    return Matcher.quoteReplacement(json == null ? asset(slot.group(1)) : inScript(json));
                })
                .getBytes(UTF_8);
    }

    /** Without a {@code <}, no text can end the element or open a comment in it. */
    private static String inScript(Json json) {
        return new String(json.toBytes(), UTF_8).replace("<", "\\u003c");
    }

    /** A module in a data URL has no neighbours, so it finds the others by name in an import map. */
    private static void addModule(String name, Map<String, String> urls) {
        if (!urls.containsKey(name)) {
            Matcher imports = IMPORT.matcher(asset(name));
            byte[] source = imports.replaceAll("from '$1'").getBytes(UTF_8);
            urls.put(name, "data:text/javascript;base64," + Base64.getEncoder().encodeToString(source));
            imports.reset().results().forEach(found -> addModule(found.group(1), urls));
        }
    }

    private static String asset(String name) {
        return requireNonNull(Assets.find(name), name);
    }
}
