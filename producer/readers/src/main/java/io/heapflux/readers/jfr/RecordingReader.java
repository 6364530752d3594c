package io.heapflux.readers.jfr;

import io.heapflux.readers.source.Scratch;
import io.heapflux.readers.text.LogContext;
import io.heapflux.schemas.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads the chunks of one or more files in turn. A chunk of another JVM begins another run. */
final class RecordingReader {
    private record Open(JvmRun run, Timeline timeline, GcEvents events, ChunkHeader lastChunk) {}

    private final LogContext context;
    private final String service;
    private final String fileName;
    private @Nullable Open open;
    private @Nullable LaterChunks laterChunks;
    private long offset;

    RecordingReader(LogContext context, String service, String fileName) {
        this.context = context;
        this.service = service;
        this.fileName = fileName;
    }

    /** Reads a file's content. The path, if there is one, must hold the same bytes or a compressed form of them. */
    void read(InputStream in, @Nullable Path path) throws IOException {
        offset = 0;
        byte[] first = in.readNBytes(ChunkHeader.BYTES);
        while (first.length > 0) {
            if (first.length < ChunkHeader.BYTES || !readChunk(first, in, path)) {
                context.findings().cutShort(context.name());
                IOUtils.consume(in);
            }
            first = in.readNBytes(ChunkHeader.BYTES);
        }
    }

    /** Sends what is left, and returns whether there was a chunk to read. */
    boolean finish() {
        if (open != null) {
            open.timeline().finish();
            if (open.lastChunk().last()) {
                open.run().end(JvmRun.RECORDING_ENDED, open.events().endOf(open.lastChunk()));
            }
        }
        return open != null;
    }

    /** Returns whether the chunk was whole. */
    private boolean readChunk(byte[] first, InputStream in, @Nullable Path path) throws IOException {
        ChunkHeader header = ChunkHeader.parse(first);
        if (header.major() != 1 && header.major() != 2) {
            throw new BadInputException(context.name() + " has JFR's format " + header.major() + "." + header.minor()
                    + ", which is not read");
        }
        laterChunks = path == null ? null : new LaterChunks(path, offset, header);
        offset += header.size();
        long bodyBytes = Math.max(0, header.size() - ChunkHeader.BYTES);
        if (path != null && header.finished() && Files.size(path) == header.size()) {
            parse(header, path);
            IOUtils.skip(in, bodyBytes);
            return true;
        }
        // The JDK's parser takes only whole files, and cannot be stopped before a chunk that is cut short.
        try (Scratch copy = Scratch.create(".jfr")) {
            copy.append(new ByteArrayInputStream(first), first.length);
            boolean whole = copy.append(in, bodyBytes) == bodyBytes && header.finished();
            if (whole || (!header.predatesStreaming() && Framing.mend(copy.channel()))) {
                parse(whole ? header : header.cutShort(), copy.path());
            }
            return whole;
        }
    }

    private void parse(ChunkHeader header, Path chunk) throws IOException {
        if (open == null || !header.follows(open.lastChunk())) {
            finish();
            JvmRun run = new JvmRun(
                    context,
                    new JvmRun.Identity(
                            null, header.startNs(), service, null, null, fileName, header.predatesStreaming()));
            Timeline timeline = new Timeline(run);
            open = new Open(run, timeline, new GcEvents(run, timeline, new Ticks(header.ticksPerSecond())), header);
        } else if (!header.adjoins(open.lastChunk())) {
            open.timeline().add(open.events().endOf(open.lastChunk()), Timeline.Type.LOSS, null, null);
        }
        open = new Open(open.run(), open.timeline(), open.events(), header);
        open.events().beginChunk();
        open.events().recorded().setLaterChunks(laterChunks);
        ChunkParser.parse(chunk, open.events(), open.timeline());
    }
}
