package io.heapflux.readers.jfr;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * How far a recording has been delivered. It lies in the JVM's repository, where it outlives a collector's container
 * and is deleted with the JVM. Its lock keeps a second collector out.
 */
final class Bookmark implements Closeable {
    private static final String FILE = "heapflux.bookmark";
    private static final int BYTES = 6 * Long.BYTES;

    /** All of the run up to {@code upToNs} was delivered, under the numbers below {@code nextSequence}. */
    record Place(UUID run, long startNs, long upToNs, long nextSequence, long highestGcId) {
        static Place ofNewRun(long startNs) {
            return new Place(UUID.randomUUID(), startNs, 0, 0, Gc.UNKNOWN);
        }
    }

    private final Path path;
    private final FileChannel file;

    private Bookmark(Path path, FileChannel file) {
        this.path = path;
        this.file = file;
    }

    /** Returns null if another collector holds it. */
    static @Nullable Bookmark lock(Path repository) throws IOException {
        Path path = repository.resolve(FILE);
        FileChannel file = FileChannel.open(path, CREATE, READ, WRITE, NOFOLLOW_LINKS);
        if (file.tryLock() == null) {
            file.close();
            return null;
        }
        return new Bookmark(path, file);
    }

    @Nullable
    Place read() throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES);
        if (file.read(bytes, 0) < BYTES) {
            return null;
        }
        UUID run = new UUID(bytes.flip().getLong(), bytes.getLong());
        return new Place(run, bytes.getLong(), bytes.getLong(), bytes.getLong(), bytes.getLong());
    }

    /** One small write is whole or absent when the collector is killed. A crash of the machine ends the JVM too. */
    void write(Place place) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES)
                .putLong(place.run().getMostSignificantBits())
                .putLong(place.run().getLeastSignificantBits())
                .putLong(place.startNs())
                .putLong(place.upToNs())
                .putLong(place.nextSequence())
                .putLong(place.highestGcId());
        try {
            file.write(bytes.flip(), 0);
        } catch (IOException e) {
            throw new IOException("cannot write " + path + " (" + e.getMessage() + "). Make room there", e);
        }
    }

    void delete() throws IOException {
        Files.deleteIfExists(path);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
