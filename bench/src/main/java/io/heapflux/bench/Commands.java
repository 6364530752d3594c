package io.heapflux.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Other processes: heapflux through its launcher, and Java programs. */
public final class Commands {
    public static final String CLASSPATH = System.getProperty("java.class.path");

    private Commands() {}

    public static ProcessBuilder heapflux(String javaOptions, Object... args) {
        ProcessBuilder command = command("./heapflux", args);
        command.environment().put("JAVA_OPTS", javaOptions);
        return command;
    }

    public static ProcessBuilder java(Object... args) {
        return command(Path.of(System.getProperty("java.home"), "bin", "java").toString(), args);
    }

    private static ProcessBuilder command(String program, Object... args) {
        List<String> words = new ArrayList<>(List.of(program));
        for (Object arg : args) {
            words.add(arg.toString());
        }
        return new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    /** Runs a command, which must succeed, and returns its standard output. */
    public static String output(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command.command() + " exited with " + process.exitValue());
        }
        return output;
    }
}
