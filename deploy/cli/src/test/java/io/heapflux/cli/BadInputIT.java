package io.heapflux.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.heapflux.schemas.RunEvents;
import io.heapflux.schemas.events.Event;
import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.GcKind;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputIT {
    @TempDir
    Path folder;

    @Test
    void aMissingEmptyOrUnknownFileIsNamed() throws Exception {
        Path empty = Files.createFile(folder.resolve("empty.log"));
        Path prose = Files.writeString(folder.resolve("prose.log"), "Nothing here is about garbage.\n");
        for (Path file : new Path[] {folder.resolve("missing.log"), empty, prose}) {
            assertOneMessage(
                    Cli.start(folder, "replay", file), 1, file.getFileName().toString());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replay a.log --formt json                      | Did you mean --format
            engine --workload steady --for soon --out x    | is not a length of time
            engine --workload none --out x                 | --workload is one of steady
            engine --workload steady                       | either --bootstrap or --out
            tail runs --bootstrap localhost                | HOST:PORT
            run                                            | --bootstrap
            collect a.log --pid 1                          | either logs to follow or --pid
            """)
    void wrongUsageIsStatusTwo(String args, String message) throws Exception {
        assertOneMessage(Cli.start(folder, (Object[]) args.split(" ", -1)), 2, message);
    }

    @Test
    void aPortInUseAndABrokerThatDoesNotAnswer() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            int port = silent.getLocalPort();
            Path data = folder.resolve("data");
            assertOneMessage(Cli.start(folder, "broker", "--port", port, "--data-dir", data), 1, "port " + port);
            assertThat(data).doesNotExist();

            Path out = folder.resolve("events.avro");
            assertOneMessage(
                    Cli.start(folder, "record", "--bootstrap", "127.0.0.1:" + port, "--out", out),
                    1,
                    "cannot reach Kafka at 127.0.0.1:" + port);
            assertThat(out).doesNotExist();
        }
    }

    @Test
    void anEventLogIsNotOverwrittenUnaskedAndOpensWhenCutShort() throws Exception {
        Path log = folder.resolve("events.avro");
        Cli.run(folder, "engine", "--workload", "steady", "--for", "3m", "--fast-forward", "--out", log);
        byte[] whole = Files.readAllBytes(log);

        assertOneMessage(Cli.start(folder, "replay", log, "--out", log), 1, "already exists");
        assertThat(log).hasBinaryContent(whole);
        JsonNode all = Cli.run(folder, "replay", log, "--out", log, "--force", "--format", "json")
                .json();
        assertThat(Cli.run(folder, "replay", log, "--format", "json").json()).isEqualTo(all);

        Path cut = Files.write(folder.resolve("cut.avro"), Arrays.copyOf(whole, whole.length - 500));
        Cli replay = Cli.run(folder, "replay", cut, "--format", "json");
        long events = all.at("/runs/0/events").longValue();
        assertThat(replay.err()).contains("cut short");
        assertThat(replay.json().at("/runs/0/events").longValue()).isStrictlyBetween(events * 3 / 4, events);
    }

    @Test
    void anEndlessLineAnExpandingArchiveAndEntitiesAreRefusedInASmallHeap() throws Exception {
        byte[] megabyte = "x".repeat(1 << 20).getBytes(UTF_8);
        Path line = folder.resolve("line.log");
        Path archive = folder.resolve("archive.log.gz");
        try (OutputStream plain = Files.newOutputStream(line);
                OutputStream packed = new GZIPOutputStream(Files.newOutputStream(archive))) {
            for (int i = 0; i < 80; i++) {
                plain.write(megabyte);
                packed.write(new byte[1 << 20]);
            }
        }
        Path secret = Files.writeString(folder.resolve("secret.txt"), "not for the report");
        Path xml = Files.writeString(
                folder.resolve("entities.xml"),
                "<?xml version=\"1.0\" ?>\n<!DOCTYPE verbosegc [<!ENTITY a SYSTEM \"" + secret.toUri()
                        + "\">]>\n<verbosegc version=\"&a;\">\n");

        Map<Path, String> reasons = Map.of(line, "too long", archive, "expands", xml, "DOCTYPE");
        for (Map.Entry<Path, String> input : reasons.entrySet()) {
            assertOneMessage(Cli.startInHeap("32m", folder, "replay", input.getKey()), 1, input.getValue());
        }
    }

    @Test
    void blocksOfTheLargestSizeReplayInASmallHeap() throws Exception {
        Path log = folder.resolve("large.avro");
        RunEvents run = new RunEvents("r", "s", "hotspot");
        GcCollection collection = GcCollection.newBuilder()
                .setKind(GcKind.young)
                .setBlocking(true)
                .setDurationNs(1000L)
                .setPauseNs(1000L)
                .build();
        long events = 0;
        try (DataFileWriter<Event> writer = new DataFileWriter<>(new SpecificDatumWriter<>(Event.class))) {
            writer.setSyncInterval(15 << 20).create(Event.getClassSchema(), log.toFile());
            for (; events % 1000 != 0 || Files.size(log) < 30 << 20; events++) {
                Event event = run.next(events * 1_000_000);
                event.setCollection(collection);
                writer.append(event);
            }
        }
        Cli replay = Cli.startInHeap("64m", folder, "replay", log, "--format", "json");
        assertThat(replay.expectExit(0).json().at("/runs/0/collections").longValue())
                .isEqualTo(events);
    }

    private static void assertOneMessage(Cli command, int status, String part) throws InterruptedException {
        assertThat(command.expectOneMessage(status)).contains(part);
    }
}
