package io.heapflux.readers.source;

import io.heapflux.schemas.BadInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;

/** Replaces zip files by their entries, which can be read until this is closed. */
public final class Archives implements AutoCloseable {
    private final List<Closeable> opened = new ArrayList<>();
    private long overheadBytes;

    public List<Source> unpack(List<Source> sources) {
        List<Source> parts = new ArrayList<>();
        for (Source source : sources) {
            try {
                if (isZip(source.peek(4))) {
                    parts.addAll(entries(source));
                } else {
                    parts.add(source);
                }
            } catch (IOException e) {
                throw source.unreadable(e);
            }
        }
        return parts;
    }

    /** Returns the bytes of the zip files that belong to no entry. */
    public long overheadBytes() {
        return overheadBytes;
    }

    @Override
    public void close() {
        for (Closeable zip : opened) {
            IOUtils.closeQuietly(zip);
        }
    }

    private static boolean isZip(byte[] first) {
        return first.length == 4 && first[0] == 'P' && first[1] == 'K' && (first[2] == 3 || first[2] == 5);
    }

    private List<Source> entries(Source archive) throws IOException {
        ZipFile zip = archive instanceof FileSource file ? open(file.path(), ZipFile.OPEN_READ) : spool(archive);
        opened.add(zip);
        List<Source> entries = new ArrayList<>();
        long unclaimed = archive.diskBytes();
        for (ZipEntry entry : Collections.list(zip.entries())) {
            String fileName = entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
            if (!entry.isDirectory() && !fileName.startsWith(".")) {
                entries.add(new ZipEntrySource(archive.name(), fileName, zip, entry));
                unclaimed -= entry.getCompressedSize();
            }
        }
        if (entries.isEmpty()) {
            throw new BadInputException(archive.name() + " is an empty zip archive");
        }
        overheadBytes += Math.max(0, unclaimed);
        return entries;
    }

    /** A zip file's index is at its end, so one that comes down a pipe needs a temporary copy. */
    private static ZipFile spool(Source pipe) throws IOException {
        Path copy = Files.createTempFile("heapflux", ".zip");
        try {
            try (InputStream in = pipe.open(bytes -> {});
                    OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return open(copy, ZipFile.OPEN_READ | ZipFile.OPEN_DELETE);
        } catch (IOException e) {
            Files.deleteIfExists(copy);
            throw e;
        }
    }

    private static ZipFile open(Path path, int mode) throws IOException {
        // Names not flagged as UTF-8 can hold any byte, and Latin-1 rejects none.
        return new ZipFile(path.toFile(), mode, StandardCharsets.ISO_8859_1);
    }
}
