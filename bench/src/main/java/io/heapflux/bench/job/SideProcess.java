package io.heapflux.bench.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.bench.Commands;
import io.heapflux.cli.kafka.Connection;
import io.heapflux.schemas.Topic;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A side in a Java process of its own, so that no other's code and garbage weigh on it. It stays warm between rounds. */
final class SideProcess implements AutoCloseable {
    /** Streams holds on to more, and is fastest with a large young generation. */
    private static final List<String> STREAMS_HEAP = List.of("-Xms4g", "-Xmn2g");

    private final Side side;
    private final Process process;

    SideProcess(Side side, Backlog.Shape shape, String bootstrap) throws IOException {
        this.side = side;
        List<Object> words = new ArrayList<>(optionsOfRunCommand());
        if (side != Side.JOB && side != Side.BARE_CONSUMER) {
            words.addAll(STREAMS_HEAP);
        }
        words.addAll(List.of("-cp", Commands.CLASSPATH, SideProcess.class.getName(), side, shape, bootstrap));
        process = Commands.java(words.toArray())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    private static List<String> optionsOfRunCommand() throws IOException {
        return Files.readAllLines(Path.of("deploy/dist/src/conf/java.options")).stream()
                .filter(line -> line.startsWith("run,"))
                .flatMap(line -> Stream.of(line.split(" ")).skip(1))
                .toList();
    }

    /** Drains once for each line of input, and prints the seconds. */
    public static void main(String[] args) throws Exception {
        Connection kafka = new Connection(Map.of("bootstrap.servers", args[2]), Topic.DEFAULT_PREFIX);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (requests.readLine() != null) {
            System.out.println(Side.valueOf(args[0]).drain(kafka, Backlog.Shape.valueOf(args[1])));
        }
    }

    double drain() throws IOException {
        process.outputWriter(UTF_8).append('\n').flush();
        String seconds = process.inputReader(UTF_8).readLine();
        if (seconds == null) {
            throw new IOException(side.label + " failed");
        }
        return Double.parseDouble(seconds);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
