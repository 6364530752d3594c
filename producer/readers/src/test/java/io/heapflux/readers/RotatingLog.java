package io.heapflux.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;

/** Writes gc.log and rotates it in the ways that runtimes and logrotate do. */
final class RotatingLog {
    enum Way {
        RENAME,
        RENAME_AND_COMPRESS,
        COPY_AND_TRUNCATE,
        /** The writer does not append, so it goes on at its old offset. */
        TRUNCATE_LEAVING_A_HOLE
    }

    final Path file;
    private final Deque<Path> rotated = new ArrayDeque<>();
    private long offset;
    private int rotations;
    /** A file system's clock is coarser than this test's steps. */
    private Instant now = Instant.parse("2027-01-02T03:04:05Z");

    RotatingLog(Path folder) throws IOException {
        file = Files.createDirectories(folder).resolve("gc.log");
    }

    void write(String text) throws IOException {
        try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
            offset += channel.write(ByteBuffer.wrap(text.getBytes(UTF_8)), offset);
        }
        touch(file);
    }

    void rotate(Way way) throws IOException {
        // Suffixes count down, so that they are no guide to the order.
        Path part =
                file.resolveSibling("gc.log." + (999 - rotations++) + (way == Way.RENAME_AND_COMPRESS ? ".gz" : ""));
        switch (way) {
            case RENAME -> Files.move(file, part);
            case RENAME_AND_COMPRESS -> {
                Files.write(part, SavedForm.gzip(Files.readString(file).replace("\0", "")));
                Files.delete(file);
            }
            case COPY_AND_TRUNCATE, TRUNCATE_LEAVING_A_HOLE -> {
                Files.copy(file, part);
                Files.write(file, new byte[0]);
            }
        }
        touch(part);
        rotated.add(part);
        offset = way == Way.TRUNCATE_LEAVING_A_HOLE ? offset : 0;
    }

    /** Copies the log, lets the writer go on for a moment, and truncates it. */
    void copyThenTruncate(Callable<?> meanwhile) throws Exception {
        Path part = file.resolveSibling("gc.log." + (999 - rotations++));
        Files.copy(file, part);
        touch(part);
        rotated.add(part);
        meanwhile.call();
        Files.write(file, new byte[0]);
        offset = 0;
    }

    void deleteRotatedParts() throws IOException {
        while (!rotated.isEmpty()) {
            Files.delete(rotated.remove());
        }
    }

    private void touch(Path path) throws IOException {
        now = now.plusSeconds(1);
        Files.setLastModifiedTime(path, FileTime.from(now));
    }
}
