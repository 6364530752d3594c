package io.heapflux.bench.rig;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.file.PathUtils;

/** A temporary folder and the processes that work in it. Both go when it is closed, or when this Java exits. */
public final class Sandbox implements AutoCloseable {
    /** Below the ports that the system hands out, so that none is taken while its server is down. */
    private static final int FIRST_PORT = 20_000;

    private static final int LAST_PORT = 32_000;

    private final Path folder;
    private final List<Process> processes = new ArrayList<>();
    private final List<Closeable> servers = new ArrayList<>();
    private final Set<Integer> ports = new HashSet<>();
    private boolean closed;

    public Sandbox() throws IOException {
        folder = Files.createTempDirectory("heapflux-bench-");
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public Path resolve(String name) {
        return folder.resolve(name);
    }

    public Path write(String name, String text) throws IOException {
        return Files.writeString(resolve(name), text);
    }

    /** A killed Java leaves its unpacked native libraries behind, so they belong in here too. */
    String temporaryFolderOption() {
        return "-Djava.io.tmpdir=" + folder;
    }

    synchronized Process start(ProcessBuilder command, Path log) throws IOException {
        if (closed) {
            throw new IOException("the benchmark is shutting down");
        }
        Process process =
                command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        processes.add(process);
        return process;
    }

    synchronized void closeAtEnd(Closeable server) {
        servers.add(server);
    }

    /** Copies what the processes wrote to a folder that outlasts this one. */
    public void keepLogs(Path target) throws IOException {
        PathUtils.cleanDirectory(Files.createDirectories(target));
        try (DirectoryStream<Path> logs = Files.newDirectoryStream(folder, "*.log")) {
            for (Path log : logs) {
                Files.copy(log, target.resolve(log.getFileName()));
            }
        }
    }

    synchronized int freePort() throws IOException {
        for (int attempt = 1; ; attempt++) {
            int port = ThreadLocalRandom.current().nextInt(FIRST_PORT, LAST_PORT);
            try (ServerSocket free = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                if (ports.add(free.getLocalPort())) {
                    return port;
                }
            } catch (IOException taken) {
                if (attempt >= 100) {
                    throw taken;
                }
            }
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        processes.forEach(Process::destroyForcibly);
        processes.forEach(process -> process.onExit().join());
        try {
            for (Closeable server : servers) {
                server.close();
            }
            PathUtils.deleteDirectory(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
