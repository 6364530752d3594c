package io.heapflux.bench.faults;

import io.heapflux.bench.rig.Sandbox;
import io.heapflux.cli.config.ConfigFile;
import io.heapflux.pipeline.stats.StageSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The workers' settings. Every diagnosis is on, and only waits are shortened, so that more fits into the time. */
record JobSetup(Path config, Path clientProperties) {
    /** The least that a broker allows by default. */
    static final int SESSION_TIMEOUT_MS = 6000;

    static final int TRANSACTION_TIMEOUT_MS = 6000;
    static final int IDLE_AFTER_MS = 2000;
    static final int GONE_AFTER_MS = 6000;
    static final int EVICT_AFTER_MS = 18_000;

    static JobSetup write(Sandbox sandbox) throws IOException {
        String config = """
                silent: {after: 4s, gone-after: %dms}
                job:
                  idle-after: %dms
                  evict-after: %dms
                """.formatted(GONE_AFTER_MS, IDLE_AFTER_MS, EVICT_AFTER_MS);
        String client = """
                session.timeout.ms=%d
                transaction.timeout.ms=%d
                """.formatted(SESSION_TIMEOUT_MS, TRANSACTION_TIMEOUT_MS);
        return new JobSetup(sandbox.write("heapflux.yaml", config), sandbox.write("client.properties", client));
    }

    List<Object> options(String webhook) {
        return List.of("--lanes", 2, "--config", config, "--kafka-config", clientProperties, "--webhook", webhook);
    }

    StageSettings stages() throws IOException {
        return ConfigFile.read(config).stages();
    }
}
