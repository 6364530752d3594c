package io.heapflux.cli;

import io.heapflux.cli.io.Streams;
import io.heapflux.cli.log.Fatal;
import io.heapflux.cli.log.Log;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import picocli.CommandLine.ExitCode;

/** Turns whatever ended a command into one line and an exit status. */
final class Failure {
    private Failure() {}

    static int report(Throwable thrown) {
        Throwable error = thrown;
        while (isWrapper(error) && error.getCause() != null) {
            error = error.getCause();
        }
        if (error instanceof Streams.ReaderGoneException) {
            return ExitCode.OK;
        }
        Log.tell(Log.Level.error, describe(error), Log.libraryLevel() == Log.Level.off ? null : thrown);
        return ExitCode.SOFTWARE;
    }

    private static boolean isWrapper(Throwable error) {
        return error instanceof UncheckedIOException
                || error instanceof ExecutionException
                || error instanceof CompletionException;
    }

    private static String describe(Throwable error) {
        if (error instanceof NoSuchFileException missing) {
            return missing.getFile() + ": no such file or folder";
        }
        if (error instanceof AccessDeniedException denied) {
            return denied.getFile() + ": permission denied";
        }
        if (error instanceof OutOfMemoryError) {
            return Fatal.OUT_OF_MEMORY;
        }
        return error.getMessage() == null ? error.toString() : error.getMessage();
    }
}
