package io.heapflux.pipeline.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The pages' scripts and styles, from the class path. */
public final class Assets {
    private static final Pattern NAME = Pattern.compile("([a-z]+/)?[a-z-]+\\.(html|css|js)");
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
    private static final Map<String, String> LIBRARY = Map.of(
            "uplot.js", UPLOT + "dist/uPlot.iife.min.js",
            "uplot.css", UPLOT + "dist/uPlot.min.css",
            "uplot-licence", UPLOT + "LICENSE");

    private Assets() {}

    /** Returns null if there is no such file. */
    public static @Nullable String find(String name) {
        if (!LIBRARY.containsKey(name) && !NAME.matcher(name).matches()) {
            return null;
        }
        try (InputStream in = Assets.class.getResourceAsStream(LIBRARY.getOrDefault(name, name))) {
            return in == null ? null : new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
