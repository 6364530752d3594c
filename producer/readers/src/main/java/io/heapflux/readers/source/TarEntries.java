package io.heapflux.readers.source;

import io.heapflux.schemas.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** The files of a tar archive. It has no index, and they are read in another order, so they wait in a scratch file. */
final class TarEntries {
    private record Stored(String name, long from, long to) {}

    private TarEntries() {}

    static List<Source> unpack(Source archive, Scratch scratch, Consumer<String> onCutShort) throws IOException {
        List<Stored> files = new ArrayList<>();
        long[] diskBytes = {0};
        try (Content content = Content.of(archive, count -> diskBytes[0] += count)) {
            TarArchiveInputStream tar = new TarArchiveInputStream(content.bytes(), StandardCharsets.UTF_8.name());
            boolean cutShort = false;
            try {
                for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                    store(archive, entry, tar, scratch, files);
                }
            } catch (IOException e) {
                // The library reports an archive that ends early as it does any other fault.
                if (content.bytes().read() >= 0) {
                    throw e;
                }
                cutShort = true;
            }
            // Gzip's checksum comes last.
            content.bytes().transferTo(OutputStream.nullOutputStream());
            if (cutShort || content.cutShort()) {
                onCutShort.accept(archive.name());
            }
        }
        double diskShare = (double) diskBytes[0] / Math.max(1, scratch.size());
        return files.stream()
                .<Source>map(file -> new Entry(archive.name(), file, scratch, diskShare))
                .toList();
    }

    private static void store(
            Source archive, TarArchiveEntry entry, InputStream tar, Scratch scratch, List<Stored> files)
            throws IOException {
        if (!entry.isFile() || entry.isLink() || entry.isSymbolicLink() || Archives.isHidden(entry.getName())) {
            return;
        }
        if (entry.isSparse() && entry.getRealSize() - entry.getSize() > Content.EXPANSION_ALLOWANCE_BYTES) {
            throw new BadInputException(
                    archive.name() + " holds a sparse file with over 64 MiB of holes. Unpack it first");
        }
        long from = scratch.size();
        try {
            scratch.append(tar, Long.MAX_VALUE);
        } finally {
            files.add(new Stored(entry.getName().replaceFirst("^(\\.?/)+", ""), from, scratch.size()));
        }
    }

    private static final class Entry extends Source {
        private final Stored file;
        private final Scratch scratch;
        private final double diskShare;

        Entry(String archiveName, Stored file, Scratch scratch, double diskShare) {
            super(archiveName + "/" + file.name(), Archives.fileName(file.name()), false);
            this.file = file;
            this.scratch = scratch;
            this.diskShare = diskShare;
        }

        @Override
        public long diskBytes() {
            return (long) ((file.to() - file.from()) * diskShare);
        }

        @Override
        InputStream open(LongConsumer onDiskBytes) {
            long[] read = {0};
            return new MeteredStream(scratch.slice(file.from(), file.to()), count -> {
                long reported = (long) (read[0] * diskShare);
                read[0] += count;
                onDiskBytes.accept((long) (read[0] * diskShare) - reported);
            });
        }
    }
}
