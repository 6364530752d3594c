package io.heapflux.readers.source;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Standard input or a FIFO. It can be read once, and is opened late because that waits for a writer. */
final class PipeSource extends Source {
    interface Opener {
        InputStream open() throws IOException;
    }

    private final Opener opener;
    private @Nullable InputStream stream;

    PipeSource(String name, String fileName, Opener opener) {
        super(name, fileName, true);
        this.opener = opener;
    }

    @Override
    public boolean isPipe() {
        return true;
    }

    @Override
    public long diskBytes() {
        return 0;
    }

    @Override
    InputStream open(LongConsumer onDiskBytes) throws IOException {
        return new MeteredStream(stream(), onDiskBytes);
    }

    @Override
    byte[] peek(int limit) throws IOException {
        InputStream in = stream();
        in.mark(limit);
        byte[] first = in.readNBytes(limit);
        in.reset();
        return first;
    }

    private InputStream stream() throws IOException {
        if (stream == null) {
            stream = new BufferedInputStream(opener.open());
        }
        return stream;
    }
}
