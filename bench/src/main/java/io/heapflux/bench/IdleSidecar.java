package io.heapflux.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/** What {@code heapflux collect} costs beside a JVM that does not collect. It reads Linux's /proc. */
public final class IdleSidecar {
    private static final Duration SETTLING = Duration.ofSeconds(15);
    private static final Duration WATCHED = Duration.ofSeconds(30);

    private IdleSidecar() {}

    static void measure(Scorecard card) throws Exception {
        try (BrokerProcess broker = BrokerProcess.start()) {
            Path log = broker.folder().resolve("gc.log");
            Process jvm = Commands.java(
                            "-Xlog:gc*:file=" + log + ":time,uptime,level,tags",
                            "-cp",
                            Commands.CLASSPATH,
                            IdleSidecar.class.getName())
                    .start();
            Map<String, Process> sidecars = new LinkedHashMap<>();
            try {
                jvm.inputReader(UTF_8).readLine();
                for (Map.Entry<String, String> way :
                        new TreeMap<>(Map.of("following", log + "*", "attached", "--pid=" + jvm.pid())).entrySet()) {
                    sidecars.put(
                            way.getKey(),
                            Commands.heapflux(
                                            "",
                                            "collect",
                                            way.getValue(),
                                            "--bootstrap",
                                            broker.bootstrap(),
                                            "--state-dir",
                                            broker.folder().resolve("state"))
                                    .start());
                }
                watch(card, sidecars);
            } finally {
                sidecars.values()
                        .forEach(sidecar -> sidecar.destroyForcibly().onExit().join());
                jvm.getOutputStream().close();
                jvm.waitFor();
            }
        }
    }

    private static void watch(Scorecard card, Map<String, Process> sidecars) throws IOException, InterruptedException {
        Thread.sleep(SETTLING.toMillis());
        Map<String, Duration> before = new HashMap<>();
        sidecars.forEach((way, sidecar) -> before.put(way, cpuTime(sidecar)));
        Thread.sleep(WATCHED.toMillis());
        for (Map.Entry<String, Process> sidecar : sidecars.entrySet()) {
            String way = sidecar.getKey();
            double percent =
                    100.0 * cpuTime(sidecar.getValue()).minus(before.get(way)).toNanos() / WATCHED.toNanos();
            card.atMost(way + "CpuPercent", "idle sidecar, " + way + ": % of a core", Samples.of(percent), 1);
            card.atMost(
                    way + "ResidentMb",
                    "idle sidecar, " + way + ": resident MB",
                    Samples.of(residentMb(sidecar.getValue())),
                    150);
        }
    }

    private static Duration cpuTime(Process process) {
        return process.info().totalCpuDuration().orElseThrow(() -> new IllegalStateException("a sidecar has exited"));
    }

    private static double residentMb(Process process) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
                .findFirst()
                .orElseThrow();
    }

    /** The JVM beside them. It ends with its standard input. */
    public static void main(String[] args) throws IOException {
        System.gc();
        System.out.println("ready");
        System.in.readAllBytes();
    }
}
