package io.heapflux.readers.source;

import io.heapflux.schemas.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/** Replaces zip and tar archives by their entries, which can be read until this is closed. */
public final class Archives implements AutoCloseable {
    private static final int TAR_MAGIC_OFFSET = 257;

    /** Enough for a tar's first header, also behind gzip's. */
    private static final int HEAD_BYTES = 4096;

    private final List<Closeable> opened = new ArrayList<>();
    private long overheadBytes;

    public List<Source> unpack(List<Source> sources, Consumer<String> onCutShort) {
        List<Source> parts = new ArrayList<>();
        for (Source source : sources) {
            try {
                if (isZip(source.peek(4))) {
                    parts.addAll(claim(source, "zip", zipEntries(source)));
                } else if (holdsTar(source)) {
                    parts.addAll(claim(
                            source, "tar", TarEntries.unpack(source, keep(Scratch.createUnlisted()), onCutShort)));
                } else {
                    parts.add(source);
                }
            } catch (IOException e) {
                throw source.unreadable(e);
            }
        }
        return parts;
    }

    /** Returns the bytes of the archives that belong to no entry. */
    public long overheadBytes() {
        return overheadBytes;
    }

    @Override
    public void close() {
        Collections.reverse(opened);
        opened.forEach(IOUtils::closeQuietly);
    }

    public static boolean isTar(byte[] first) {
        return new String(first, StandardCharsets.ISO_8859_1).startsWith("ustar", TAR_MAGIC_OFFSET);
    }

    static String fileName(String entryName) {
        return entryName.substring(entryName.lastIndexOf('/') + 1);
    }

    static boolean isHidden(String entryName) {
        return fileName(entryName).startsWith(".");
    }

    private static boolean holdsTar(Source source) throws IOException {
        try (Content head = Content.head(source, HEAD_BYTES)) {
            return isTar(head.firstBytes());
        }
    }

    private static boolean isZip(byte[] first) {
        return first.length == 4 && first[0] == 'P' && first[1] == 'K' && (first[2] == 3 || first[2] == 5);
    }

    private List<Source> claim(Source archive, String format, List<Source> entries) {
        if (entries.isEmpty()) {
            throw new BadInputException(archive.name() + " is an empty " + format + " archive");
        }
        long claimed = entries.stream().mapToLong(Source::diskBytes).sum();
        overheadBytes += Math.max(0, archive.diskBytes() - claimed);
        return entries;
    }

    private List<Source> zipEntries(Source archive) throws IOException {
        Path path = archive instanceof FileSource file ? file.path() : spool(archive);
        int mode = archive.isPipe() ? ZipFile.OPEN_READ | ZipFile.OPEN_DELETE : ZipFile.OPEN_READ;
        // Names not flagged as UTF-8 can hold any byte, and Latin-1 rejects none.
        ZipFile zip = new ZipFile(path.toFile(), mode, StandardCharsets.ISO_8859_1);
        opened.add(zip);
        List<Source> entries = new ArrayList<>();
        for (ZipEntry entry : Collections.list(zip.entries())) {
            if (!entry.isDirectory() && !isHidden(entry.getName())) {
                entries.add(new ZipEntrySource(archive.name(), fileName(entry.getName()), zip, entry));
            }
        }
        return entries;
    }

    /** A zip file's index is at its end, so one that comes down a pipe needs a temporary copy. */
    private Path spool(Source pipe) throws IOException {
        Scratch copy = keep(Scratch.create(".zip"));
        try (InputStream in = pipe.open(bytes -> {})) {
            copy.append(in, Long.MAX_VALUE);
        }
        return copy.path();
    }

    private Scratch keep(Scratch scratch) {
        opened.add(scratch);
        return scratch;
    }
}
