package io.heapflux.readers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.heapflux.schemas.BadInputException;
import io.heapflux.schemas.events.Event;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.commons.io.input.InfiniteCircularInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class InputsTest {
    private static final String LOG = Replay.fixture("g1-17.log");

    @TempDir
    Path folder;

    private static Inputs open(Path path) {
        return Inputs.open(List.of(path.toString()), InputStream.nullInputStream());
    }

    @Test
    void aMissingFileIsReportedBeforeAnythingIsRead() {
        assertThatThrownBy(() -> open(folder.resolve("gone.log")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("gone.log does not exist");
        assertThatThrownBy(() -> open(folder)).hasMessageContaining("is an empty folder");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                                | is empty
            hello                                                             | unknown format
            JAVA PROFILE 1.0.2                                                | a heap dump, a format that is not read
            """)
    void whatCannotBeReadIsNamedEvenBesideAGoodLog(String content, String message) throws IOException {
        Path good = Files.writeString(folder.resolve("good.log"), LOG);
        Path bad = Files.writeString(folder.resolve("bad.log"), content, ISO_8859_1);

        assertThatThrownBy(() -> Replay.of(good, bad))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("bad.log", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            08-18 10:30:12.000 71 71 D dalvikvm: GC_FOR_ALLOC freed 189K, 10% free 359K/400K, paused 14ms | Dalvik
            [INFO ][o.e.m.j.JvmGcMonitorService] [a] [gc][young][50][9] duration [874ms], collections [1]  | logs/gc.log
            [WARN ][o.e.m.j.JvmGcMonitorService] [a] [gc][50] overhead, spent [1s] collecting in the last  | Elasticsearch
            S0C S1C YGC YGCT FGC FGCT GCT                                                                  | jstat
            [35:0x64cf8350] 877 ms: Mark-Compact 2006.4 (2037.0) -> 1997.1                                 | wrapped
            [1.0s][info][gc] GC(0) Pause Young (Allocation Failure) 9M->1M(20M) soon                       | none was understood
            """)
    void gcTextWithoutFiguresIsAnErrorOrIsNamedBesideOtherLogs(String line, String message) throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.log"), line + "\n");
        assertThatThrownBy(() -> Replay.of(bad))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("bad.log", message);

        Files.writeString(folder.resolve("gc.log"), LOG);
        assertThat(Replay.of(folder).notes()).contains(message, "skipped");
    }

    @Test
    void otherFilesInAFolderAreSkippedWithANote() throws IOException {
        Files.writeString(folder.resolve("README"), "hello\n");
        assertThatThrownBy(() -> Replay.of(folder)).hasMessageContaining("README is in an unknown format");

        Files.writeString(folder.resolve("gc.log"), LOG);
        assertThat(Replay.of(folder).notes()).contains("README", "skipped");
    }

    @ParameterizedTest
    @CsvSource({"shop.log,shop", "shop.log.3.gz,shop", "shop.log-20270102,shop", "shop-1.2.log,shop-1.2", "shop,shop"})
    void theServiceIsTheFilesName(String fileName, String service) throws IOException {
        Replay replay = Replay.of(Files.writeString(folder.resolve(fileName), LOG));

        assertThat(replay.events()).extracting(Event::getService).containsOnly(service);
        assertThat(replay.bodies(Event::getOrigin)).extracting("file").containsOnly(fileName);
    }

    @ParameterizedTest
    @EnumSource(names = {"CRLF", "GZIP", "ZIP"})
    void progressEndsAtTheSizeOnDisk(SavedForm form) throws IOException {
        Path file = Files.write(folder.resolve("gc"), form.save(LOG));
        List<Long> progress = new ArrayList<>();
        open(file).read(Replay.DEFAULTS, event -> {}, progress::add);

        assertThat(open(file).totalBytes()).hasValue(Files.size(file));
        assertThat(progress).isSorted().endsWith(Files.size(file));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void readsANamedPipe() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        assertThat(open(pipe).totalBytes()).isEmpty();
        CompletableFuture<Void> writer = CompletableFuture.runAsync(() -> {
            try {
                Files.writeString(pipe, LOG);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });

        assertThat(Replay.of(pipe).withoutProvenance()).isEqualTo(Replay.of(LOG).withoutProvenance());
        writer.join();
    }

    @ParameterizedTest
    @EnumSource(names = {"CRLF", "GZIP", "UTF16_LITTLE", "DOCKER", "CRI"})
    void whatWasCutShortGivesItsBeginningAndSaysSo(SavedForm form) throws IOException {
        byte[] whole = form.save(LOG);
        Replay replay = Replay.of(Arrays.copyOf(whole, whole.length * 2 / 3));

        assertThat(replay.collections()).hasSizeGreaterThan(3);
        assertThat(replay.notes()).contains("cut short");
        assertThat(replay.report().unrecognisedLines()).isZero();
    }

    @Test
    void aWholeLastLineNeedsNoLineBreak() {
        assertThat(Replay.of("[1.0s] GC(0) Pause Full (System.gc()) 9M->5M(20M) 1.500ms")
                        .pauseNanos())
                .containsExactly(1_500_000L);
    }

    @Test
    void aWrongChecksumIsCorruption() throws IOException {
        byte[] gzip = SavedForm.gzip(LOG);
        gzip[gzip.length - 6] ^= 1;

        assertThatThrownBy(() -> Replay.of(gzip))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("corrupt");
    }

    @Test
    void aLongLineIsSkippedAndAnEndlessOneRefused() {
        Replay replay = Replay.of("x".repeat(3 << 20) + "\n" + LOG);
        InputStream endless = new InfiniteCircularInputStream(new byte[] {'x'});

        assertThat(replay.notes()).contains("longer than 1 MiB");
        assertThat(replay.withoutProvenance()).isEqualTo(Replay.of(LOG).withoutProvenance());
        assertThatThrownBy(() -> Replay.of(List.of("-"), endless, Replay.DEFAULTS))
                .hasMessageContaining("too long");
    }

    @Test
    void anArchiveThatExpandsWithoutBoundIsRefused() throws IOException {
        byte[] member = SavedForm.gzip("\0".repeat(4 << 20));
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        for (int i = 0; i < 100; i++) {
            archive.write(member);
        }

        assertThatThrownBy(() -> Replay.of(archive.toByteArray())).hasMessageContaining("expands");
    }

    @Test
    void theSinksExceptionsPassThrough() throws IOException {
        RuntimeException failure = new UncheckedIOException(new IOException("disk full"));
        Inputs inputs = open(Files.writeString(folder.resolve("gc.log"), LOG));

        assertThatThrownBy(() -> inputs.read(
                        Replay.DEFAULTS,
                        event -> {
                            throw failure;
                        },
                        bytes -> {}))
                .isSameAs(failure);
    }

    @Test
    void anEventLogPassesThroughUnchanged() throws IOException {
        List<Event> events = Replay.of(LOG).events();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataFileWriter<Event> writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
            writer.create(Event.getClassSchema(), bytes);
            for (Event event : events) {
                writer.append(event);
                writer.sync();
            }
        }
        Replay cut = Replay.of(Arrays.copyOf(bytes.toByteArray(), bytes.size() - 30));

        assertThat(Replay.of(bytes.toByteArray()).events()).isEqualTo(events);
        assertThat(cut.events()).isEqualTo(events.subList(0, events.size() - 1));
        assertThat(cut.notes()).contains("cut short");
    }
}
