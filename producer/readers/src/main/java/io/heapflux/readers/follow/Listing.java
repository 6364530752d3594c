package io.heapflux.readers.follow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files of one log at one moment. */
record Listing(List<Entry> entries) {
    /** The key tells a file from another that takes its name. It is null where the file system has none. */
    record Entry(Path path, @Nullable Object key, long size, FileTime modified) {
        String fileName() {
            return String.valueOf(path.getFileName());
        }

        boolean isSameFile(Entry other) {
            return key == null ? path.equals(other.path) : key.equals(other.key);
        }
    }

    /** Lists the files that are named, and those whose names carry on from one of theirs, as rotation's do. */
    static Listing of(List<Path> withStem, Set<String> namedFiles) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (Path path : withStem) {
            String name = String.valueOf(path.getFileName());
            if (namedFiles.contains(name) || namedFiles.stream().anyMatch(named -> isRotatedFrom(name, named))) {
                addIfThere(path, entries);
            }
        }
        entries.sort(Comparator.comparing(Entry::path));
        return new Listing(entries);
    }

    @Nullable
    Entry find(Entry file) {
        return entries.stream().filter(file::isSameFile).findFirst().orElse(null);
    }

    /** Returns whether a file has left the name that it was found under, or is named as another one's rotated part. */
    boolean showsRotated(Entry file) {
        Entry now = find(file);
        return now == null
                || !now.path().equals(file.path())
                || entries.stream().anyMatch(other -> isRotatedFrom(file.fileName(), other.fileName()));
    }

    boolean hasSameNames(Listing other) {
        return entries.size() == other.entries.size()
                && IntStream.range(0, entries.size())
                        .allMatch(i -> entries.get(i)
                                        .path()
                                        .equals(other.entries.get(i).path())
                                && entries.get(i).isSameFile(other.entries.get(i)));
    }

    private static boolean isRotatedFrom(String name, String origin) {
        return name.startsWith(origin + ".") || name.startsWith(origin + "-");
    }

    private static void addIfThere(Path path, List<Entry> entries) throws IOException {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            if (file.isRegularFile()) {
                entries.add(new Entry(path, file.fileKey(), file.size(), file.lastModifiedTime()));
            }
        } catch (NoSuchFileException justRotated) {
            // It is listed under its new name next time.
        }
    }
}
