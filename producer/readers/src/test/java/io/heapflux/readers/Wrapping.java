package io.heapflux.readers;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The ways in which tools hand over the lines of several processes. */
enum Wrapping {
    KUBECTL(row -> "[pod/" + row.pod() + "/app] " + row.text()),
    KUBECTL_DATED(row -> "[pod/" + row.pod() + "/app] " + row.time() + " " + row.text()),
    COMPOSE(row -> "\u001b[36m" + row.service() + "-1  |\u001b[0m " + row.text()),
    STERN(row -> "\u001b[91m" + row.pod() + "\u001b[0m \u001b[31mapp\u001b[0m " + row.text()),
    STERN_WITH_NAMESPACE(row -> "shop " + row.pod() + " app " + row.time() + " " + row.text()),
    JOURNAL(row -> row.time("MMM dd HH:mm:ss") + " host-a " + row.service() + "[" + row.pid() + "]: " + row.text()),
    JOURNAL_ISO(row -> row.time("uuuu-MM-dd'T'HH:mm:ss.SSSSSSZ") + " host-a " + row.service() + "[" + row.pid() + "]: "
            + row.text()),
    JOURNAL_FULL(row -> row.time("EEE uuuu-MM-dd HH:mm:ss") + " UTC host-a " + row.service() + "[" + row.pid() + "]: "
            + row.text()),
    LOGCLI(row -> row.time() + " {container=\"app\", pod=\"" + row.pod() + "\"} " + row.text()),
    JOURNAL_JSON(row -> """
            {"MESSAGE":%s,"_PID":"%d","_HOSTNAME":"host-a","_SYSTEMD_UNIT":"%s.service","SYSLOG_IDENTIFIER":"java",\
            "__REALTIME_TIMESTAMP":"%d000"}""".formatted(row.json(), row.pid(), row.service(), row.millis())),
    CLOUD_LOGGING("[\n", ",\n", "\n]", row -> """
              {
                "insertId": "a1",
                "textPayload": %s,
                "resource": {
                  "labels": {"container_name": "app", "namespace_name": "shop", "pod_name": "%s"},
                  "type": "k8s_container"
                },
                "timestamp": "%s"
              }\
            """.formatted(row.json(), row.pod(), row.time())),
    CLOUDWATCH("{\"events\":[", ",", "],\"searchedLogStreams\":[]}", row ->
            """
            {"logStreamName":"%s","timestamp":%d,"message":%s,"ingestionTime":1}\
            """.formatted(row.pod(), row.millis(), row.json())),
    CLOUDWATCH_QUERY("{\"results\":[\n", ",\n", "],\"status\":\"Complete\"}", row -> """
            [{"field":"@timestamp","value":"%s"},{"field":"@message","value":%s}]\
            """.formatted(
                    row.time("uuuu-MM-dd HH:mm:ss.SSS"),
                    quoted("{\"log\":%s,\"stream\":\"stdout\",\"kubernetes\":{\"pod_name\":\"%s\"}}"
                            .formatted(row.json(), row.pod())))),
    LOKI("{\"data\":{\"resultType\":\"streams\",\"result\":[", ",", "]}}", row ->
            """
            {"stream":{"pod":"%s","stream":"stdout"},"values":[["%d000000",%s]]}\
            """.formatted(row.pod(), row.millis(), row.json())),
    ELASTICSEARCH("{\n\"took\" : 3,\n\"hits\" : {\"hits\" : [\n", ",\n", "]}}", row ->
            """
            {"_id":"a","_source":{"@timestamp":"%s","log":{"offset":1},"message":%s,\
            "kubernetes":{"pod":{"name":"%s"}}},"sort":[1]}""".formatted(row.time(), row.json(), row.pod())),
    DATADOG("{\"data\":[", ",", "],\"meta\":{}}", row ->
            """
            {"type":"log","attributes":{"service":"%s","host":"node-1","message":%s,"timestamp":"%s",\
            "tags":["env:prod","pod_name:%s"]}}""".formatted(row.service(), row.json(), row.time(), row.pod())),
    KIBANA_CSV(
            "\"@timestamp\",message,\"kubernetes.pod.name\"\r\n",
            "\r\n",
            "\r\n",
            row -> "\"" + row.time("MMM d, uuuu @ HH:mm:ss.SSS") + "\"," + row.csv() + "," + row.pod()),
    SPREADSHEET("Exported logs\nPod;Entry;Date\n", "\n", "\n", row -> row.pod() + ";" + row.csv() + ";" + row.time());

    /** A line, and who wrote it when. */
    record Row(String service, Instant time, String text) {
        String pod() {
            return service + "-7d9c5b6f4-x2k9p";
        }

        int pid() {
            return 1000 + service.charAt(0);
        }

        long millis() {
            return time.toEpochMilli();
        }

        String time(String layout) {
            return DateTimeFormatter.ofPattern(layout, Locale.US).format(time.atOffset(ZoneOffset.UTC));
        }

        String json() {
            return quoted(text);
        }

        String csv() {
            return '"' + text.replace("\"", "\"\"") + '"';
        }
    }

    private final String head;
    private final String separator;
    private final String tail;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final Function<Row, String> layout;

    Wrapping(Function<Row, String> layout) {
        this("", "\n", "\n", layout);
    }

    Wrapping(String head, String separator, String tail, Function<Row, String> layout) {
        this.head = head;
        this.separator = separator;
        this.tail = tail;
        this.layout = layout;
    }

    boolean hasFineDates() {
        return this != KUBECTL && this != COMPOSE && this != STERN && this != JOURNAL && this != JOURNAL_FULL;
    }

    String wrap(List<Row> rows) {
        return rows.stream().map(layout).collect(Collectors.joining(separator, head, tail));
    }

    static String quoted(String text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}
