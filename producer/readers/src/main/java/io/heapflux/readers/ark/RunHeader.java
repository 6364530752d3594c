package io.heapflux.readers.ark;

import io.heapflux.readers.text.Line;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The line {@code # service / instance (run id)}, with which heapflux's own Ark layout parts its runs. */
record RunHeader(String service, @Nullable String instance) {
    private static final String RUN = " (run ";
    private static final Pattern OWN_ID = Pattern.compile("[0-9a-f-]{16,64}");
    private static final int MAX_BYTES = 256;

    static @Nullable RunHeader of(Line line) {
        int run = indexOfRun(line);
        if (run < 0) {
            return null;
        }
        String name = line.text(line.start() + 2, Math.min(run, line.start() + MAX_BYTES));
        int slash = name.indexOf(" / ");
        return slash < 0
                ? new RunHeader(name, null)
                : new RunHeader(name.substring(0, slash), name.substring(slash + 3));
    }

    /** Before any GC line, only an id such as heapflux makes tells the header from a comment in another log. */
    static boolean isCertain(Line line) {
        int run = indexOfRun(line);
        return run >= 0
                && OWN_ID.matcher(line.text(run + RUN.length(), line.end() - 1)).matches();
    }

    private static int indexOfRun(Line line) {
        return line.has(line.start(), "# ") && line.endsWith(")") ? line.indexOf(RUN, line.start() + 2) : -1;
    }
}
