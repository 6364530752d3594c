package io.heapflux.readers.source;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.apache.commons.compress.utils.BoundedSeekableByteChannelInputStream;

/**
 * A temporary copy of an input, deleted on closing. A failure to write it is no fault of the input, so it is thrown
 * unchecked, and names the folder.
 */
public final class Scratch implements Closeable {
    private final Path path;
    private final FileChannel file;
    private final byte[] buffer = new byte[64 * 1024];
    private long size;

    Scratch(Path path, OpenOption... options) throws IOException {
        this.path = path;
        this.file = FileChannel.open(path, options);
    }

    /** Creates one that others can open by its path. */
    public static Scratch create(String suffix) {
        return open(suffix, READ, WRITE);
    }

    /** Creates one that is gone even if the process is killed. */
    static Scratch createUnlisted() {
        return open(".tmp", READ, WRITE, DELETE_ON_CLOSE);
    }

    private static Scratch open(String suffix, OpenOption... options) {
        try {
            return new Scratch(Files.createTempFile("heapflux", suffix), options);
        } catch (IOException e) {
            throw failed(System.getProperty("java.io.tmpdir"), e);
        }
    }

    /** Adds up to so many bytes of a stream, and returns how many there were. */
    public long append(InputStream in, long limit) throws IOException {
        long copied = 0;
        while (copied < limit) {
            int count = in.read(buffer, 0, (int) Math.min(buffer.length, limit - copied));
            if (count < 0) {
                break;
            }
            try {
                Channels.newOutputStream(file).write(buffer, 0, count);
            } catch (IOException e) {
                throw failed(String.valueOf(path.getParent()), e);
            }
            copied += count;
            size += count;
        }
        return copied;
    }

    public Path path() {
        return path;
    }

    public FileChannel channel() {
        return file;
    }

    long size() {
        return size;
    }

    /** Opens some of its bytes, once all were added. */
    InputStream slice(long from, long to) {
        return new BoundedSeekableByteChannelInputStream(from, to - from, file);
    }

    @Override
    public void close() throws IOException {
        file.close();
        Files.deleteIfExists(path);
    }

    private static UncheckedIOException failed(String folder, IOException cause) {
        return new UncheckedIOException(new IOException(
                "cannot write a temporary file in " + folder + " (" + cause.getMessage()
                        + "). Make room there, or give another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
                cause));
    }
}
