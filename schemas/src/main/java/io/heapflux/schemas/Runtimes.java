package io.heapflux.schemas;

/** The values of an event's {@code runtime} that heapflux knows. Any other name is allowed. */
public final class Runtimes {
    public static final String ENGINE = "engine";
    public static final String HOTSPOT = "hotspot";
    public static final String OPENJ9 = "openj9";
    public static final String GRAALVM = "graalvm";
    public static final String V8 = "v8";
    public static final String ART = "art";
    public static final String ARK = "ark";

    private Runtimes() {}
}
