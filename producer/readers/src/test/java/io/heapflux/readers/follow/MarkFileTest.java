package io.heapflux.readers.follow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.schemas.collector.LogMark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class MarkFileTest {
    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsNamedAndLeavesTheLastMark(@TempDir Path folder) throws IOException {
        MarkFile file = new MarkFile(folder, "gc.log");
        LogMark mark = file.load();
        file.save(mark);
        Path next;
        try (Stream<Path> saved = Files.list(folder)) {
            next = Path.of(saved.findFirst().orElseThrow() + ".next");
        }
        Files.createSymbolicLink(next, Path.of("/dev/full"));

        assertThatThrownBy(() -> file.save(mark)).hasMessageContainingAll(folder.toString(), "--state-dir");
        assertThat(file.load()).isEqualTo(mark);
        Files.delete(next);
    }
}
