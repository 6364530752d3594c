package io.heapflux.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The benchmarks' inputs, which are made once and kept. */
final class InputFiles {
    private static final Path FOLDER = Path.of("bench", "target", "inputs");

    interface Maker {
        void write(Path file) throws IOException, InterruptedException;
    }

    private InputFiles() {}

    static Path cached(String name, Maker maker) throws IOException, InterruptedException {
        Path file = Files.createDirectories(FOLDER).resolve(name);
        if (!Files.exists(file)) {
            System.err.println("writing " + file + "...");
            Path growing = FOLDER.resolve("growing-" + name);
            Files.deleteIfExists(growing);
            maker.write(growing);
            Files.move(growing, file);
        }
        return file;
    }
}
