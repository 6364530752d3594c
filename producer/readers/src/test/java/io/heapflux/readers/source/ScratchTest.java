package io.heapflux.readers.source;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsNamedAndNotBlamedOnTheInput(@TempDir Path folder) throws IOException {
        Path full = Files.createSymbolicLink(folder.resolve("copy"), Path.of("/dev/full"));
        try (Scratch scratch = new Scratch(full, StandardOpenOption.WRITE)) {
            assertThatThrownBy(() -> scratch.append(new ByteArrayInputStream(new byte[10]), 10))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContainingAll(folder.toString(), "java.io.tmpdir");
        }
    }
}
