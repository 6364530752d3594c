package io.heapflux.readers.follow;

import static java.util.Objects.requireNonNull;

import io.heapflux.readers.source.FileNames;
import java.nio.file.Path;

/** What the rotated parts of one log have in common. */
record LogName(Path folder, String stem) {
    static LogName of(Path file) {
        return new LogName(requireNonNull(file.getParent()), FileNames.stem(String.valueOf(file.getFileName())));
    }

    @Override
    public String toString() {
        return folder.resolve(stem).toString();
    }
}
