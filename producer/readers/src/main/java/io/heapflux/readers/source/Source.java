package io.heapflux.readers.source;

import io.heapflux.schemas.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A file, a pipe or an entry of an archive. */
public abstract class Source {
    private final String name;
    private final String fileName;
    private final String stem;
    private final String folder;
    private final String family;
    private final boolean namedByUser;

    Source(String name, String fileName, boolean namedByUser) {
        this.name = name;
        this.fileName = fileName;
        this.stem = FileNames.stem(fileName);
        this.folder = name.endsWith(fileName) ? name.substring(0, name.length() - fileName.length()) : name;
        this.family = folder + stem;
        this.namedByUser = namedByUser;
    }

    /** Returns what messages call it. */
    public String name() {
        return name;
    }

    /** Returns its name without the folder. */
    public String fileName() {
        return fileName;
    }

    /** Returns its name without folder, extensions and rotation suffix. */
    public String stem() {
        return stem;
    }

    /** Returns its name without the file's. */
    public String folder() {
        return folder;
    }

    /** Returns a key that the rotated parts of one log share. */
    public String family() {
        return family;
    }

    /** Returns false for what was only found in a folder or an archive. */
    public boolean isNamedByUser() {
        return namedByUser;
    }

    /** Returns where it lies if it is a regular file, and else null. */
    public @Nullable Path path() {
        return null;
    }

    public boolean isPipe() {
        return false;
    }

    /** Returns its size on disk, or 0 for a pipe. */
    public abstract long diskBytes();

    /** Returns the error that tells the user of this failure. */
    public BadInputException unreadable(IOException cause) {
        String reason = cause.getMessage() == null ? "it ends too early" : cause.getMessage();
        return new BadInputException(name + " is corrupt or unreadable: " + reason, cause);
    }

    /** Opens it for the last time, and reports each step of progress in bytes on disk. */
    abstract InputStream open(LongConsumer onDiskBytes) throws IOException;

    /** Returns up to {@code limit} first bytes, which {@link #open} will give again. */
    byte[] peek(int limit) throws IOException {
        try (InputStream in = open(bytes -> {})) {
            return in.readNBytes(limit);
        }
    }
}
