package io.heapflux.readers.follow;

import io.heapflux.readers.source.FileNames;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names in some folders at about one moment. A folder is read once, however many logs are in it. */
final class Folders {
    private final String prefix;
    private final Map<Path, Map<String, List<Path>>> filesByStem = new HashMap<>();

    Folders() {
        this("");
    }

    private Folders(String prefix) {
        this.prefix = prefix;
    }

    /** Reads a log's folder again, for that log alone. */
    static List<Path> filesNowOf(LogName log) throws IOException {
        return new Folders(log.stem()).filesOf(log);
    }

    /** Returns the files that have the log's stem. */
    List<Path> filesOf(LogName log) throws IOException {
        Map<String, List<Path>> files = filesByStem.get(log.folder());
        if (files == null) {
            files = read(log.folder());
            filesByStem.put(log.folder(), files);
        }
        return files.getOrDefault(log.stem(), List.of());
    }

    private Map<String, List<Path>> read(Path folder) throws IOException {
        Map<String, List<Path>> files = new HashMap<>();
        try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
            for (Path path : paths) {
                String name = String.valueOf(path.getFileName());
                if (name.startsWith(prefix)) {
                    files.computeIfAbsent(FileNames.stem(name), stem -> new ArrayList<>())
                            .add(path);
                }
            }
            return files;
        } catch (NoSuchFileException folderIsGone) {
            return Map.of();
        }
    }
}
