package io.heapflux.readers.source;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;

/** A regular file. */
final class FileSource extends Source {
    private final Path path;
    private final long size;

    FileSource(Path path, boolean namedByUser) throws IOException {
        super(path.toString(), String.valueOf(path.getFileName()), namedByUser);
        this.path = path;
        this.size = Files.size(path);
    }

    @Override
    public Path path() {
        return path;
    }

    @Override
    public long diskBytes() {
        return size;
    }

    @Override
    InputStream open(LongConsumer onDiskBytes) throws IOException {
        return new MeteredStream(new FileInputStream(path.toFile()), onDiskBytes);
    }
}
