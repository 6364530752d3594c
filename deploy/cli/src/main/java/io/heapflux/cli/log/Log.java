package io.heapflux.cli.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The one writer of standard error. */
public final class Log {
    public enum Format {
        text,
        json
    }

    /** From the quietest to the most talkative. */
    public enum Level {
        off,
        error,
        warn,
        info,
        debug
    }

    private static final String OWN_NAME = "heapflux";
    private static final PrintStream ERR = System.err;

    private static volatile Format format = Format.text;
    private static volatile Level libraryLevel = Level.off;

    private Log() {}

    public static void configure(Format format, Level libraryLevel) {
        Log.format = format;
        Log.libraryLevel = libraryLevel;
        if (format == Format.json) {
            System.setErr(new PrintStream(new StrayLines(), true, UTF_8));
            Thread.setDefaultUncaughtExceptionHandler(
                    (thread, error) -> write(Level.error, OWN_NAME, "a thread failed", error));
        }
    }

    public static boolean isJson() {
        return format == Format.json;
    }

    public static Level libraryLevel() {
        return libraryLevel;
    }

    /** Writes a message to the user, which as text has no time or level. */
    public static void tell(Level level, String message, @Nullable Throwable error) {
        if (isJson()) {
            write(level, OWN_NAME, message, error);
        } else {
            writeText(OWN_NAME + ": " + message, error);
        }
    }

    static void write(Level level, String logger, String message, @Nullable Throwable error) {
        String time = Instant.now().truncatedTo(ChronoUnit.MILLIS).toString();
        if (!isJson()) {
            writeText(time + " " + level + " " + logger + ": " + message, error);
            return;
        }
        String line = "{" + field("time", time) + "," + field("level", level.name()) + "," + field("logger", logger)
                + "," + field("thread", Thread.currentThread().getName()) + "," + field("message", message)
                + (error == null ? "" : "," + field("exception", ExceptionUtils.getStackTrace(error))) + "}\n";
        // JSON is UTF-8 whatever the locale.
        writeRaw(line.getBytes(UTF_8));
    }

    static void writeRaw(byte[] line) {
        ERR.write(line, 0, line.length);
        ERR.flush();
    }

    /** A line may quote the input, so control characters are replaced. */
    private static void writeText(String line, @Nullable Throwable error) {
        ERR.print(line.replaceAll("\\p{Cc}", " ")
                + System.lineSeparator()
                + (error == null ? "" : ExceptionUtils.getStackTrace(error)));
    }

    private static String field(String name, String value) {
        return "\"" + name + "\":\""
                + new String(JsonStringEncoder.getInstance().quoteAsString(value)) + "\"";
    }

    /** Makes a record of each line that a library prints by itself, or through {@code java.util.logging}. */
    private static final class StrayLines extends OutputStream {
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();

        @Override
        public void write(int b) {
            if (b == '\n') {
                Log.write(Level.warn, "stderr", line.toString(UTF_8).stripTrailing(), null);
                line.reset();
            } else {
                line.write(b);
            }
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            for (int i = 0; i < length; i++) {
                write(bytes[offset + i]);
            }
        }
    }
}
