package io.heapflux.readers.text;

import static io.heapflux.readers.text.Position.NONE;

import java.util.EnumMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One entry of an export. What it does not say itself, it takes from the group or the record that holds it. */
final class ExportRecord {
    private static final int MAX_NAME_LENGTH = 256;
    private static final Pattern ROTATION_SUFFIX = Pattern.compile("\\.\\d+(\\.current)?$");

    private record Value(Field.Name name, int depth, String text) {}

    private final Map<Field, Value> values = new EnumMap<>(Field.class);
    private final @Nullable ExportRecord outer;

    ExportRecord(@Nullable ExportRecord outer) {
        this.outer = outer;
    }

    /** Of two values for a field, the one with the better name stays, and then the one that is nested less deeply. */
    void put(Field.@Nullable Name name, int depth, String text) {
        if (name == null || (text.isEmpty() && name.field() != Field.MESSAGE)) {
            return;
        }
        Value old = values.get(name.field());
        if (old == null || name.rank() < old.name().rank() || (name.equals(old.name()) && depth < old.depth())) {
            values.put(name.field(), new Value(name, depth, text));
        }
    }

    /** Sets the message, whatever other fields seemed to hold it. */
    void setMessage(String text) {
        values.put(Field.MESSAGE, new Value(new Field.Name(Field.MESSAGE, -1, ""), 0, text));
    }

    @Nullable
    String message() {
        Value message = values.get(Field.MESSAGE);
        return message == null ? null : message.text();
    }

    /** Returns whether it is as Docker writes it, where a message without a line break is a fragment. */
    boolean isDockers() {
        Value message = values.get(Field.MESSAGE);
        return message != null && message.name().text().equals("log") && values.containsKey(Field.CHANNEL);
    }

    boolean isStderr() {
        return get(Field.CHANNEL).equals("stderr");
    }

    long dateNs() {
        String time = get(Field.TIME);
        return time.isEmpty() ? NONE : WrapperDates.parse(time);
    }

    /** Returns the prefix that logcat would give a record of Android Studio's, and for any other the empty string. */
    String logcatPrefix() {
        if (!values.containsKey(Field.THREAD)) {
            return "";
        }
        String nanos = "000000000" + get(Field.NANOS);
        return get(Field.SECONDS) + "." + nanos.substring(nanos.length() - 9) + " " + get(Field.PID) + "-"
                + get(Field.THREAD) + " " + column(Field.TAG) + " " + column(Field.PROCESS) + " I  ";
    }

    /** Returns the fields that {@link #author} depends on, as a key for a cache. */
    String identity() {
        StringBuilder key = new StringBuilder();
        for (Field field : Field.values()) {
            if (field.compareTo(Field.NAMESPACE) >= 0 && field.compareTo(Field.FILE) <= 0) {
                key.append(get(field)).append('\n');
            }
        }
        return key.toString();
    }

    Author author() {
        String unit = get(Field.UNIT);
        // A login session's scope, or a container engine, holds programs of all kinds.
        boolean ownUnit = unit.endsWith(".service") && !unit.startsWith("docker") && !unit.startsWith("user@");
        String service = ownUnit ? unit.substring(0, unit.lastIndexOf('.')) : get(Field.SERVICE);
        String stream = get(Field.STREAM);
        Author host = Author.ofProgram(get(Field.HOST), service, get(Field.PID));
        Author named = host;
        if (!get(Field.POD).isEmpty()) {
            named = Author.ofPod(get(Field.NAMESPACE), get(Field.POD), get(Field.CONTAINER));
        } else if (!get(Field.CONTAINER).isEmpty()) {
            named = Author.ofContainer(get(Field.CONTAINER));
        } else if (!stream.isEmpty()) {
            named = new Author(stream, "", null, stream);
        }
        boolean onlyHost = named.equals(host) && host.pid().isEmpty();
        String file = onlyHost ? ROTATION_SUFFIX.matcher(get(Field.FILE)).replaceFirst("") : "";
        return new Author(
                String.join(" ", named.place(), host.place(), stream, file).strip(),
                host.pid(),
                host.service() == null ? named.service() : host.service(),
                file.isEmpty() ? named.instance() : get(Field.HOST) + file);
    }

    private String column(Field field) {
        return get(field).isEmpty() ? "?" : get(field).replace(' ', '_');
    }

    private String get(Field field) {
        Value value = values.get(field);
        if (value == null) {
            return outer == null ? "" : outer.get(field);
        }
        return value.text().substring(0, Math.min(value.text().length(), MAX_NAME_LENGTH));
    }
}
