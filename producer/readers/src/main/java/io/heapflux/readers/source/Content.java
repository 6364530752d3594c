package io.heapflux.readers.source;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** The bytes of a source, with gzip undone. */
public final class Content implements Closeable {
    /** GC logs shrink about 15 times, and deflate cannot pass 1,032. */
    private static final int MAX_EXPANSION = 500;

    static final long EXPANSION_ALLOWANCE_BYTES = 64L << 20;
    private static final int SIGNATURE_BYTES = 512;
    private static final int GZIP_BUFFER_BYTES = 32 * 1024;

    private final InputStream stored;
    private final InputStream bytes;
    private long diskBytes;
    private boolean cutShort;

    private interface Opener {
        InputStream open(LongConsumer onDiskBytes) throws IOException;
    }

    private Content(Opener opener, LongConsumer onDiskBytes, long limit) throws IOException {
        stored = new BufferedInputStream(opener.open(count -> {
            diskBytes += count;
            onDiskBytes.accept(count);
        }));
        try {
            boolean gzip = marksGzip(peek(stored, 2));
            bytes = new BufferedInputStream(new Guard(gzip ? gunzip(stored) : stored, limit));
        } catch (IOException e) {
            stored.close();
            throw e;
        }
    }

    /** Opens a source to be read to its end. */
    public static Content of(Source source, LongConsumer onDiskBytes) throws IOException {
        return new Content(source::open, onDiskBytes, Long.MAX_VALUE);
    }

    /** Opens about the first {@code limit} bytes of a source, and leaves it unread. */
    public static Content head(Source source, int limit) throws IOException {
        byte[] head = source.peek(limit);
        return new Content(unused -> new ByteArrayInputStream(head), count -> {}, limit);
    }

    /** Returns enough bytes to tell a binary format, without consuming them. */
    public byte[] firstBytes() throws IOException {
        return peek(bytes, SIGNATURE_BYTES);
    }

    public InputStream bytes() {
        return bytes;
    }

    /** Returns the content as UTF-8, converted if a byte-order mark says that it is UTF-16. */
    public InputStream text() throws IOException {
        return marksUtf16(peek(bytes, 2)) ? Utf16.toUtf8(bytes) : bytes;
    }

    public static boolean marksUtf16(byte[] first) {
        int order = first.length >= 2 ? (first[0] & 0xff) << 8 | (first[1] & 0xff) : 0;
        return order == 0xfeff || order == 0xfffe;
    }

    static boolean marksGzip(byte[] first) {
        return first.length >= 2 && first[0] == 0x1f && first[1] == (byte) 0x8b;
    }

    /** Returns whether the compressed data stopped before its end. Known once all was read. */
    public boolean cutShort() {
        return cutShort;
    }

    @Override
    public void close() throws IOException {
        try (stored) {
            bytes.close();
        }
    }

    private static byte[] peek(InputStream in, int count) throws IOException {
        in.mark(count);
        byte[] first = in.readNBytes(count);
        in.reset();
        return first;
    }

    private static InputStream gunzip(InputStream in) throws IOException {
        // The JDK looks for a further member only if bytes are available, which on a pipe is a matter of timing.
        InputStream alwaysAvailable = new FilterInputStream(in) {
            @Override
            public int available() {
                return 1;
            }
        };
        return new GZIPInputStream(alwaysAvailable, GZIP_BUFFER_BYTES);
    }

    /** A class of its own, so that other files do not load the library. */
    private static final class Utf16 {
        static InputStream toUtf8(InputStream in) throws IOException {
            return ReaderInputStream.builder()
                    .setReader(new InputStreamReader(in, StandardCharsets.UTF_16))
                    .setCharset(StandardCharsets.UTF_8)
                    .get();
        }
    }

    /** Ends quietly where compressed data is cut, and refuses data that expands as no log does. */
    private final class Guard extends InputStream {
        private final InputStream in;
        private final long limit;
        private long expanded;

        Guard(InputStream in, long limit) {
            this.in = in;
            this.limit = limit;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (cutShort || expanded >= limit) {
                return -1;
            }
            if (expanded > EXPANSION_ALLOWANCE_BYTES && expanded / MAX_EXPANSION > diskBytes) {
                throw new IOException("it expands more than " + MAX_EXPANSION + " times, which no log does");
            }
            try {
                int count = in.read(buffer, offset, length);
                expanded += Math.max(0, count);
                return count;
            } catch (EOFException e) {
                cutShort = true;
                return -1;
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
