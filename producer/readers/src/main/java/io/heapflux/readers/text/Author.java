package io.heapflux.readers.text;

import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The process that wrote a line, as the line's wrapper names it.
 *
 * @param place what stays the same when the process is restarted, such as a container, or a host and a program
 * @param pid empty if the wrapper has none
 */
public record Author(
        String place,
        String pid,
        @Nullable String service,
        @Nullable String instance) {
    public static final Author UNNAMED = new Author("", "", null, null);

    /** Written out, as setting up a record's own adds about 15 ms to every replay. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Author that
                && place.equals(that.place)
                && pid.equals(that.pid)
                && Objects.equals(service, that.service)
                && Objects.equals(instance, that.instance);
    }

    @Override
    public int hashCode() {
        return Objects.hash(place, pid);
    }

    /** What Kubernetes adds to a workload's name. Its random parts have no vowels. */
    private static final Pattern POD_SUFFIX =
            Pattern.compile("(-[0-9b-df-hj-np-tv-z]{6,10})?-([0-9b-df-hj-np-tv-z]{5}|(?=.*\\d)[0-9a-z]{5})$|-\\d+$");

    private static final Pattern REPLICA_SUFFIX = Pattern.compile("[-_.]\\d+$");

    /** These say what runs a service, and not which. */
    private static final Pattern LAUNCHER = Pattern.compile("java|node|sh|bash|env|app|docker|dockerd");

    /** The namespace and the container may be empty. */
    static Author ofPod(String namespace, String pod, String container) {
        String instance = container.isEmpty() ? pod : pod + "/" + container;
        return new Author(namespace + "/" + instance, "", withoutSuffix(pod, POD_SUFFIX), instance);
    }

    static Author ofContainer(String name) {
        return new Author(name, "", withoutSuffix(name, REPLICA_SUFFIX), name);
    }

    /** Any of the three may be empty. */
    static Author ofProgram(String host, String program, String pid) {
        String instance = host.isEmpty() || pid.isEmpty() ? host + pid : host + ":" + pid;
        boolean named = !program.isEmpty() && !LAUNCHER.matcher(program).matches();
        return new Author(
                (host + " " + program).strip(), pid, named ? program : null, instance.isEmpty() ? null : instance);
    }

    static boolean looksLikePod(String name) {
        return POD_SUFFIX.matcher(name).find();
    }

    /** Joins the wrapper's name with the one that the log gives, which can be finer: a worker of a process. */
    public @Nullable String instanceWith(@Nullable String namedInLog) {
        if (instance == null || namedInLog == null) {
            return instance == null ? namedInLog : instance;
        } else if (instance.equals(namedInLog)
                || instance.endsWith(":" + namedInLog)
                || instance.endsWith("/" + namedInLog)) {
            return instance;
        }
        return instance.equals(pid) ? namedInLog : instance + "/" + namedInLog;
    }

    private static String withoutSuffix(String name, Pattern suffix) {
        String stem = suffix.matcher(name).replaceFirst("");
        return stem.isEmpty() ? name : stem;
    }
}
