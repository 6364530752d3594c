package io.heapflux.readers.jfr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.heapflux.schemas.BadInputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A running HotSpot JVM, as Linux's {@code /proc} shows it. */
final class JvmProcess {
    private static final int SIGQUIT = 3;

    private final ProcessHandle handle;
    private final Path proc;

    private JvmProcess(ProcessHandle handle) {
        this.handle = handle;
        this.proc = Path.of("/proc", Long.toString(handle.pid()));
    }

    /** Attaching sends SIGQUIT, which ends a process that does not expect it. So this makes sure first. */
    static JvmProcess find(long pid) throws IOException {
        if (!Files.isDirectory(Path.of("/proc/self"))) {
            throw new BadInputException("--pid works only on Linux. Collect the JVM's GC log instead");
        }
        JvmProcess process = ProcessHandle.of(pid)
                .map(JvmProcess::new)
                .filter(found -> found.isAlive() && found.status("Tgid").equals(Long.toString(pid)))
                .orElseThrow(() -> new BadInputException("there is no process " + pid));
        try {
            if (!process.hasLoaded("/libjvm.so") || process.hasLoaded("/libj9vm")) {
                throw new BadInputException("process " + pid + " is not a HotSpot JVM");
            }
        } catch (AccessDeniedException e) {
            throw new BadInputException("process " + pid + " belongs to another user: collect as that user", e);
        }
        if (!process.catches(SIGQUIT) && !process.isListening()) {
            throw new BadInputException(
                    "the JVM " + pid + " takes no attach requests: it is still starting, or has" + " them turned off");
        }
        return process;
    }

    long pid() {
        return handle.pid();
    }

    boolean isAlive() {
        // To the JDK, a process that has ended is alive until its parent has waited for it.
        String state = status("State");
        return handle.isAlive() && !state.isEmpty() && !state.startsWith("Z");
    }

    /** Returns where this process finds a folder of the JVM, which may be in another mount namespace. */
    Path resolve(String folder) throws IOException {
        Path inside = Path.of(folder);
        Path outside = inside.isAbsolute()
                ? Path.of(proc.resolve("root") + folder)
                : proc.resolve("cwd").resolve(inside);
        // The direct path outlives the process.
        return Files.exists(inside) && Files.isSameFile(inside, outside) ? inside : outside;
    }

    /** Returns the JVM's own {@code /tmp}, where it looks for attach requests and opens its socket. */
    Path tmp() {
        return proc.resolve("root/tmp");
    }

    /** Returns the pid that the JVM knows itself by, in its own namespace. */
    String ownPid() {
        return status("NSpid").replaceFirst(".*\\s", "");
    }

    private boolean hasLoaded(String library) throws IOException {
        try (Stream<String> mappings = Files.lines(proc.resolve("maps"), ISO_8859_1)) {
            return mappings.anyMatch(line -> line.contains(library));
        }
    }

    private boolean catches(int signal) {
        String mask = status("SigCgt");
        return !mask.isEmpty() && (Long.parseUnsignedLong(mask, 16) >> (signal - 1) & 1) == 1;
    }

    /** A JVM with {@code -Xrs} catches no signal, and listens from its start instead. */
    private boolean isListening() {
        return Files.exists(tmp().resolve(Jcmd.SOCKET + ownPid()));
    }

    /** Returns a field of the process's status, or the empty string once it is gone. */
    private String status(String field) {
        try {
            return Files.readAllLines(proc.resolve("status"), ISO_8859_1).stream()
                    .filter(line -> line.startsWith(field + ":"))
                    .map(line -> line.substring(field.length() + 1).strip())
                    .findFirst()
                    .orElse("");
        } catch (IOException gone) {
            return "";
        }
    }
}
