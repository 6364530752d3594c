package io.heapflux.readers.text;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a field or a column of an export can mean, and the names that log systems give it, the best first. */
enum Field {
    MESSAGE("message textpayload _raw log line content msg body body.stringvalue text short_message"),
    TIME("__realtime_timestamp timestamp time _time date ts datetime timeunixnano timegenerated"),
    NAMESPACE("namespace_name namespace kube_namespace namespace.name"),
    POD("pod_name pod podname pod.name k8s_pod_name"),
    CONTAINER("container_name container containername container.name kube_container_name k8s_container_name"),
    STREAM("logstreamname logstream instanceid instance_id container_id container.id instance"),
    HOST("_hostname host.name hostname host"),
    PID("_pid pid"),
    SERVICE("service service.name service_name syslog_identifier app unit job"),
    UNIT("_systemd_unit"),
    FILE("file.path filename"),
    /** Standard output or standard error. */
    CHANNEL("stream"),
    // Android Studio's.
    THREAD("header.tid"),
    TAG("header.tag"),
    PROCESS("header.processname"),
    SECONDS("timestamp.seconds"),
    NANOS("timestamp.nanos");

    /** One name of a field. A lower rank is better. */
    record Name(Field field, int rank, String text) {}

    private static final Map<String, Name> NAMES = new HashMap<>();

    static {
        for (Field field : values()) {
            for (String name : field.names.split(" ", -1)) {
                NAMES.put(name, new Name(field, NAMES.size(), name));
            }
        }
    }

    private final String names;

    Field(String names) {
        this.names = names;
    }

    /** Looks up a path such as {@code kubernetes.pod.name} by its last two parts, or else by its last. */
    static @Nullable Name named(String path) {
        String name = path.strip().toLowerCase(Locale.ROOT).replace("@", "").replace(' ', '_');
        int last = name.lastIndexOf('.');
        Name qualified = NAMES.get(name.substring(name.lastIndexOf('.', last - 1) + 1));
        return qualified != null ? qualified : NAMES.get(name.substring(last + 1));
    }
}
