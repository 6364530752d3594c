package io.heapflux.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TarTest {
    private static final String LOG = Replay.fixture("g1-17.log");

    /** Takes names and texts in turn. */
    private static byte[] tar(boolean gzip, String... files) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = gzip ? new GZIPOutputStream(bytes) : bytes;
                TarArchiveOutputStream tar = new TarArchiveOutputStream(out)) {
            for (int i = 0; i < files.length; i += 2) {
                byte[] text = files[i + 1].getBytes(UTF_8);
                TarArchiveEntry entry = new TarArchiveEntry(files[i]);
                entry.setSize(text.length);
                tar.putArchiveEntry(entry);
                tar.write(text);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRingIsReadFromAFileOrAPipe(boolean gzip, @TempDir Path folder) throws IOException {
        int half = LOG.indexOf('\n', LOG.length() / 2) + 1;
        byte[] tar = tar(
                gzip,
                "./",
                "",
                "./gc.log",
                LOG.substring(half),
                "./._gc.log",
                "x",
                "./gc.log.0",
                LOG.substring(0, half));
        Path file = Files.write(folder.resolve("logs.tgz"), tar);
        List<Event> whole = Replay.of(LOG).withoutProvenance();
        List<Long> progress = new ArrayList<>();
        Inputs.open(List.of(file.toString()), InputStream.nullInputStream())
                .read(Replay.DEFAULTS, event -> {}, progress::add);

        assertThat(Replay.of(file).withoutProvenance()).isEqualTo(whole);
        assertThat(Replay.of(tar).withoutProvenance()).isEqualTo(whole);
        assertThat(Replay.of(file).notes()).doesNotContain("skipped", "cut short");
        assertThat(progress).isSorted().endsWith((long) tar.length);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void whatWasCutShortGivesItsBeginning(boolean gzip) throws IOException {
        byte[] tar = tar(gzip, "gc.log", LOG);
        Replay replay = Replay.of(Arrays.copyOf(tar, tar.length * 2 / 3));

        assertThat(replay.collections()).hasSizeGreaterThan(3);
        assertThat(replay.notes()).contains("standard input is cut short");
    }

    @Test
    void aWrongChecksumIsCorruption() throws IOException {
        byte[] tar = tar(true, "gc.log", LOG);
        tar[tar.length - 6] ^= 1;

        assertThatThrownBy(() -> Replay.of(tar))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("corrupt");
    }
}
