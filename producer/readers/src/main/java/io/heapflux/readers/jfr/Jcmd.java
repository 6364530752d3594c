package io.heapflux.readers.jfr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;

import io.heapflux.schemas.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs diagnostic commands in a JVM with the JDK's {@code jcmd}. */
final class Jcmd {
    static final String SOCKET = ".java_pid";

    private static final Path TMP = Path.of("/tmp");
    private static final int TIMEOUT_SECONDS = 30;

    private Jcmd() {}

    /** Returns the JVM's answer. */
    static String run(JvmProcess jvm, String command) throws IOException, InterruptedException {
        String pid = Long.toString(jvm.pid());
        if (!jvm.ownPid().equals(pid) || Files.isSameFile(TMP, jvm.tmp())) {
            return launch(pid, command);
        }
        // Some versions of jcmd take a shared pid to mean a shared /tmp. In a pod or under systemd it does not.
        Path socket = TMP.resolve(SOCKET + pid);
        Path request = jvm.tmp().resolve(".attach_pid" + pid);
        try {
            Files.deleteIfExists(socket);
            Files.createSymbolicLink(socket, jvm.tmp().resolve(SOCKET + pid));
            Files.write(request, new byte[0], CREATE, NOFOLLOW_LINKS);
            return launch(pid, command);
        } finally {
            Files.deleteIfExists(socket);
            Files.deleteIfExists(request);
        }
    }

    static String firstLine(String answer) {
        return answer.lines().findFirst().orElse("no answer").replaceFirst("^[\\w.]+Exception: ", "");
    }

    private static String launch(String pid, String command) throws IOException, InterruptedException {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        if (!Files.isExecutable(jcmd)) {
            throw new BadInputException("--pid needs heapflux to run on a JDK, and " + jcmd + " is missing");
        }
        ProcessBuilder builder = new ProcessBuilder(jcmd.toString(), pid, command);
        // In a shared environment these hold the application's agents and heap size.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"));
        Process tool = builder.redirectErrorStream(true).start();
        try {
            if (!tool.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException("the JVM " + pid + " did not answer in " + TIMEOUT_SECONDS + " s");
            }
            String answer = new String(tool.getInputStream().readAllBytes(), ISO_8859_1)
                    .replaceFirst("^\\d+:", "")
                    .strip();
            if (tool.exitValue() != 0) {
                throw new IOException("cannot attach to the JVM " + pid + ": " + firstLine(answer));
            }
            return answer;
        } finally {
            tool.destroyForcibly();
        }
    }
}
