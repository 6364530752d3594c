package io.heapflux.readers.source;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A file in a zip archive. */
final class ZipEntrySource extends Source {
    private final ZipFile zip;
    private final ZipEntry entry;

    ZipEntrySource(String archiveName, String fileName, ZipFile zip, ZipEntry entry) {
        super(archiveName + "/" + entry.getName(), fileName, false);
        this.zip = zip;
        this.entry = entry;
    }

    @Override
    public long diskBytes() {
        return entry.getCompressedSize();
    }

    @Override
    InputStream open(LongConsumer onDiskBytes) throws IOException {
        return new EntryStream(onDiskBytes);
    }

    /** Verifies the checksum, which {@link ZipFile} does not, and reports progress in proportion. */
    private final class EntryStream extends CheckedInputStream {
        private final LongConsumer onDiskBytes;
        private long expanded;
        private long reported;

        EntryStream(LongConsumer onDiskBytes) throws IOException {
            super(zip.getInputStream(entry), new CRC32());
            this.onDiskBytes = onDiskBytes;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            if (count < 0 && getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("its checksum is wrong");
            }
            expanded += Math.max(0, count);
            double share = expanded >= entry.getSize() ? 1 : (double) expanded / entry.getSize();
            long due = (long) (share * diskBytes());
            onDiskBytes.accept(due - reported);
            reported = due;
            return count;
        }
    }
}
