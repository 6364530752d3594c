package io.heapflux.cli.notify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import io.heapflux.cli.Programs;
import io.heapflux.cli.Server;
import io.heapflux.pipeline.report.PlainJson;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertmanagerClockIT {
    @TempDir
    Path folder;

    @Test
    void aResolutionCountsThoughTheWorkersClockIsAhead() throws Exception {
        Path program = Programs.require("prometheus-alertmanager", "alertmanager");
        String config = "{route: {receiver: nobody}, receivers: [{name: nobody}]}";
        try (Server alertmanager =
                new Server(program, folder, config, "--storage.path=data", "--cluster.listen-address=")) {
            Endpoint endpoint = new Endpoint(URI.create(alertmanager.url() + AlertmanagerFormat.PATH), null);
            for (long aheadMs : List.of(0L, 50L, 45_000L)) {
                long nowMs = System.currentTimeMillis() + aheadMs;
                Notification over = new Notification(
                        "id-" + aheadMs, true, nowMs - 600_000, nowMs, Alerts.critical("a"), 0, List.of("pod-a"), 1);

                post(endpoint, over.asFiring(), nowMs);
                assertThat(alertmanager.get("/api/v2/alerts")).hasSize(1);
                post(endpoint, over, System.currentTimeMillis() + aheadMs);
                assertThat(alertmanager.get("/api/v2/alerts"))
                        .as("%d ms ahead", aheadMs)
                        .isEmpty();
            }
        }
    }

    private static void post(Endpoint endpoint, Notification notification, long nowMs) throws Exception {
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        try (JsonGenerator json = PlainJson.generator(body)) {
            PlainJson.write(json, new AlertmanagerFormat(new Wording(null)).body(notification, nowMs));
        }
        endpoint.post(body.toByteArray());
    }
}
