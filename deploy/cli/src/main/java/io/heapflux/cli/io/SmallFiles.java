package io.heapflux.cli.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads files of settings, which may also be pipes. */
public final class SmallFiles {
    private static final int MAX_BYTES = 1 << 20;

    private SmallFiles() {}

    public static byte[] read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(file + " is a folder, not a file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException(file + " is larger than 1 MiB, the limit for a file of settings");
            }
            return bytes;
        }
    }
}
