package io.heapflux.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Text that comes for many runs in turn and is printed run by run. All but each run's last few kilobytes wait on disk. */
final class RunTexts implements Closeable {
    private static final int CHUNK_CHARS = 16 << 10;

    private record Chunk(long position, int bytes) {}

    private record Text(List<Chunk> chunks, StringBuilder rest) {}

    private final Map<String, Text> texts = new HashMap<>();
    private @Nullable FileChannel spool;

    void append(String run, String more) {
        Text text = texts.computeIfAbsent(run, unused -> new Text(new ArrayList<>(), new StringBuilder()));
        text.rest.append(more);
        if (text.rest.length() >= CHUNK_CHARS) {
            try {
                text.chunks.add(store(text.rest.toString().getBytes(UTF_8)));
            } catch (IOException e) {
                throw new UncheckedIOException(new IOException(
                        "cannot keep the report in " + System.getProperty("java.io.tmpdir") + " (" + e.getMessage()
                                + "). Make room there, or give another folder with JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
                        e));
            }
            text.rest.setLength(0);
        }
    }

    private Chunk store(byte[] bytes) throws IOException {
        if (spool == null) {
            spool = FileChannel.open(
                    Files.createTempFile("heapflux-report-", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        Chunk chunk = new Chunk(spool.position(), bytes.length);
        Channels.newOutputStream(spool).write(bytes);
        return chunk;
    }

    void writeTo(OutputStream out, String run) throws IOException {
        Text text = texts.get(run);
        if (text != null) {
            for (Chunk chunk : text.chunks) {
                out.write(Channels.newInputStream(requireNonNull(spool).position(chunk.position))
                        .readNBytes(chunk.bytes));
            }
            out.write(text.rest.toString().getBytes(UTF_8));
        }
    }

    @Override
    public void close() throws IOException {
        if (spool != null) {
            spool.close();
        }
    }
}
