package io.heapflux.cli.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.cli.log.Log;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.commons.io.output.ProxyOutputStream;

/** Standard output for results, and standard error for all that is said to the user. */
public final class Streams {
    /** The program that read standard output has closed it, as {@code head} does. That is no failure. */
    public static final class ReaderGoneException extends IOException {
        private static final long serialVersionUID = 1L;
    }

    /** Unlike {@code System.out}, it reports a full disk. */
    private static final OutputStream OUT = new BufferedOutputStream(
            new ProxyOutputStream(new FileOutputStream(FileDescriptor.out)) {
                @Override
                protected void handleIOException(IOException e) throws IOException {
                    throw "Broken pipe".equals(e.getMessage())
                            ? new ReaderGoneException()
                            : new IOException("cannot write to standard output: " + e.getMessage(), e);
                }
            },
            1 << 16);

    private Streams() {}

    /** Returns standard output, which the caller must flush. */
    public static OutputStream out() {
        return OUT;
    }

    public static void print(String text) throws IOException {
        OUT.write(text.getBytes(UTF_8));
        OUT.flush();
    }

    public static void printLine(String line) throws IOException {
        print(line + "\n");
    }

    /** Prints one line on standard error. */
    public static void tell(String message) {
        Log.tell(Log.Level.info, message, null);
    }

    /** Java cannot ask this of a single stream, so the launcher does. */
    public static boolean outIsTerminal() {
        return Boolean.getBoolean("heapflux.terminal.out");
    }

    static boolean errIsTerminal() {
        return Boolean.getBoolean("heapflux.terminal.err") && !Log.isJson();
    }
}
