package io.heapflux.readers.jfr;

import io.heapflux.schemas.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The recording that heapflux keeps in a JVM. It has a fixed name, so that there is never more than one. */
final class GcRecording {
    private static final String NAME = "name=heapflux";
    private static final String DUMP = "heapflux.dump";
    private static final int OLDEST_JDK = 17;
    private static final Pattern VERSION = Pattern.compile("(?m)^JDK (?:1\\.)?((\\d+)\\S*)");
    private static final Pattern RUNNING = Pattern.compile(NAME + " .*\\(running\\)");
    private static final Pattern REPOSITORY = Pattern.compile("(?m)^Repository path: (.+)$");

    private final JvmProcess jvm;
    private @Nullable String repository;

    GcRecording(JvmProcess jvm) {
        this.jvm = jvm;
    }

    /** Returns the JDK's version, or refuses one whose recordings cannot be set up and read as they grow. */
    String supportedVersion() throws IOException, InterruptedException {
        Matcher version = find(VERSION, Jcmd.run(jvm, "VM.version"));
        int feature = Integer.parseInt(version.group(2));
        if (feature < OLDEST_JDK) {
            String flags = feature < 9
                    ? "-XX:+PrintGCDetails -XX:+PrintGCDateStamps -Xloggc:gc.log"
                    : "-Xlog:gc*:gc.log:time,uptime,level,tags";
            throw new BadInputException("the JVM " + jvm.pid() + " is of JDK " + feature + ", and --pid needs "
                    + OLDEST_JDK + " or newer. Start it with " + flags + " and collect that log");
        }
        return version.group(1);
    }

    boolean isRunning() throws IOException, InterruptedException {
        return RUNNING.matcher(Jcmd.run(jvm, "JFR.check " + NAME)).find();
    }

    /**
     * Makes the JVM write out its buffers, which a dump does as a side effect. An exhausted heap kills the thread that
     * otherwise does so in JDK 17. Returns false if the recording is gone.
     */
    boolean forceFlush() throws IOException, InterruptedException {
        String dump = repositoryInJvm() + "/" + DUMP;
        String answer = Jcmd.run(jvm, "JFR.dump " + NAME + " maxage=1s filename=\"" + dump + "\"");
        Files.deleteIfExists(jvm.resolve(repositoryInJvm()).resolve(DUMP));
        return !answer.startsWith("Could not find");
    }

    /** The stock profiles are not used: they record environment variables and system properties. */
    void start() throws IOException, InterruptedException {
        StringBuilder command = new StringBuilder("JFR.start " + NAME + " settings=none disk=true maxsize=32M");
        for (String event : GcEvents.names()) {
            command.append(" +").append(event).append("#enabled=true");
            if (event.endsWith("Configuration")) {
                command.append(" +").append(event).append("#period=everyChunk");
            }
        }
        command.append(" +" + GcEvents.STALL + "#stackTrace=false");
        find(Pattern.compile("Started recording"), Jcmd.run(jvm, command.toString()));
    }

    Path repository() throws IOException, InterruptedException {
        return jvm.resolve(repositoryInJvm());
    }

    /** The JVM then finishes its chunk, and deletes it. A reader that has it open can still read it. */
    void stop() throws IOException, InterruptedException {
        Jcmd.run(jvm, "JFR.stop " + NAME);
    }

    private String repositoryInJvm() throws IOException, InterruptedException {
        if (repository == null) {
            repository = find(REPOSITORY, Jcmd.run(jvm, "JFR.configure")).group(1);
        }
        return repository;
    }

    private Matcher find(Pattern pattern, String answer) throws IOException {
        Matcher matcher = pattern.matcher(answer);
        if (!matcher.find()) {
            throw new IOException("the JVM " + jvm.pid() + " cannot record: " + Jcmd.firstLine(answer));
        }
        return matcher;
    }
}
