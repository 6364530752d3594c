package io.heapflux.readers.source;

import io.heapflux.schemas.BadInputException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Resolves the names that a user gives. */
public final class Sources {
    private static final String UNNAMED_PIPE = "stdin";
    private static final int MAX_FOLDER_DEPTH = 4;

    private Sources() {}

    /** Returns the sources behind these names, or throws {@link BadInputException} for the first bad one. */
    public static List<Source> named(List<String> names, InputStream stdin) {
        if (names.isEmpty()) {
            throw new BadInputException("no input was given");
        }
        List<Source> sources = new ArrayList<>();
        for (String name : new LinkedHashSet<>(names)) {
            if (name.equals("-")) {
                sources.add(new PipeSource("standard input", UNNAMED_PIPE, () -> CloseShieldInputStream.wrap(stdin)));
                continue;
            }
            try {
                sources.addAll(at(name));
            } catch (IOException | UncheckedIOException | InvalidPathException e) {
                throw new BadInputException(name + " cannot be read: " + e.getMessage(), e);
            }
        }
        return sources;
    }

    private static List<Source> at(String name) throws IOException {
        Path path = Path.of(name);
        if (name.isEmpty() || !Files.exists(path)) {
            throw new BadInputException(name + " does not exist: no such file or folder");
        }
        requireReadable(path);
        if (Files.isDirectory(path)) {
            return inFolder(path);
        }
        if (Files.isRegularFile(path)) {
            return List.of(new FileSource(path, true));
        }
        String fileName = name.contains("/fd/") ? UNNAMED_PIPE : String.valueOf(path.getFileName());
        return List.of(new PipeSource(name, fileName, () -> new FileInputStream(name)));
    }

    private static List<Source> inFolder(Path folder) throws IOException {
        List<Source> sources = new ArrayList<>();
        addFiles(folder, MAX_FOLDER_DEPTH, sources);
        if (sources.isEmpty()) {
            throw new BadInputException(folder + " is an empty folder");
        }
        return sources;
    }

    private static void addFiles(Path folder, int depth, List<Source> sources) throws IOException {
        List<Path> children;
        try (Stream<Path> listing = Files.list(folder)) {
            children = listing.sorted().toList();
        }
        for (Path child : children) {
            if (Files.isRegularFile(child) && !Files.isHidden(child)) {
                requireReadable(child);
                sources.add(new FileSource(child, false));
            } else if (depth > 1 && Files.isDirectory(child) && !Files.isHidden(child)) {
                requireReadable(child);
                addFiles(child, depth - 1, sources);
            }
        }
    }

    private static void requireReadable(Path path) {
        if (!Files.isReadable(path)) {
            throw new BadInputException(path + " cannot be read: permission denied");
        }
    }
}
