package io.heapflux.readers.text;

import static io.heapflux.readers.text.Position.NONE;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes off what tools write before a line, and gives the line the author and the date that they name.
 *
 * <pre>
 * [pod/cart-4b95f/app]                        kubectl logs --prefix
 * shop-1  |                                   Compose
 * INFO   | jvm 1    | 2027/01/02 03:04:05 |   Java Service Wrapper
 * 2027-01-02T03:04:05.678Z                    CRI, kubectl logs --timestamps and many more
 * Jan 02 03:04:05 host java[812]:             journalctl and syslog, also behind a date as above
 * Sat 2027-01-02 03:04:05 UTC host java[812]: journalctl's other stamps
 * {app="cart", pod="cart-0"}                  logcli, behind a date
 * Jan 2, 2027 @ 03:04:05.678                  Kibana
 * [ +187 ms]                                  flutter run -v
 * </pre>
 */
final class Prefixes {
    private static final int MAX_LAYERS = 4;
    private static final String POD = "[pod/";
    private static final int FLUTTER_BYTES = "[ +187 ms] ".length();
    private static final int WRAPPER_DATE_BYTES = "2027/01/02 03:04:05".length();
    private static final Keywords<String> MONTHS =
            Keywords.of("Jan ", "Feb ", "Mar ", "Apr ", "May ", "Jun ", "Jul ", "Aug ", "Sep ", "Oct ", "Nov ", "Dec ");
    private static final Pattern LABEL = Pattern.compile("(\\w+)=\"([^\"]*)\"");
    private static final Set<String> LEVELS =
            Set.of("TRACE", "DEBUG", "INFO", "NOTICE", "STATUS", "WARN", "WARNING", "ERROR", "FATAL");

    private final TextCache<Author> pods = new TextCache<>(Prefixes::pod);
    private final TextCache<Author> containers =
            new TextCache<>(name -> LEVELS.contains(name) ? Author.UNNAMED : Author.ofContainer(name));
    private final TextCache<Author> programs = new TextCache<>(Prefixes::program);
    private final TextCache<Author> labelSets = new TextCache<>(Prefixes::labelled);
    private final BareNames bareNames = new BareNames();

    /** Names that only spaces set off are an application's words once GC lines have come without them. */
    void strip(Line line, boolean mayHaveBareNames) {
        Author before = line.author;
        for (int layer = 0; layer < MAX_LAYERS; layer++) {
            boolean stripped = stripOne(line)
                    || (mayHaveBareNames
                            && line.author.equals(before)
                            && (stripOtherJournal(line) || bareNames.strip(line)));
            // After CRI's stream and flag comes what may be the middle of a line.
            if (!stripped || line.has(line.start, "stdout ") || line.has(line.start, "stderr ")) {
                return;
            }
        }
    }

    private boolean stripOne(Line line) {
        int first = line.at(line.start);
        if (first == '[') {
            return stripPod(line) || stripFlutter(line);
        } else if (first == ' ' || first == '<') {
            return false;
        } else if (beginsWithTime(line)) {
            return stripTime(line);
        }
        return (line.at(line.start + 3) == ' ' && MONTHS.standAt(line, line.start) && stripMonthFirst(line))
                || stripColumn(line);
    }

    private boolean stripPod(Line line) {
        int close = line.has(line.start, POD) ? line.indexOf(']', line.start) : -1;
        if (close >= 0) {
            line.author = pods.get(line, line.start + POD.length(), close);
            line.startAt(close + 2);
        }
        return close >= 0;
    }

    private static boolean stripFlutter(Line line) {
        int plus = line.skipSpaces(line.start + 1);
        int close = line.at(plus) == '+' ? line.indexOf(']', plus) : plus;
        boolean timed = close > plus && line.has(close - 3, " ms]") && line.isDigit(plus + 1);
        if (!timed && (line.at(close) != ']' || close != line.start + FLUTTER_BYTES - 2)) {
            return false;
        }
        line.startAt(close + 2);
        return true;
    }

    /** A name ends in a space and has no colon, so HotSpot 8's dated lines need not be searched for one. */
    private static boolean beginsWithTime(Line line) {
        return Timestamps.beginsAt(line, line.start)
                && line.indexOf(' ', line.start, line.start + "2027-01-02T03".length()) < 0;
    }

    private boolean stripTime(Line line) {
        int end = line.start + "2027-01-02T03:04:05".length();
        while (line.at(end) > ' ') {
            end++;
        }
        // JDK 8's own date stamp ends in a colon, and stays.
        int zone = line.at(end - 3) == ':' ? end - "+01:00".length() : end - "+0100".length();
        boolean hasOffset = (line.at(zone) == '+' || line.at(zone) == '-') && line.isDigit(end - 1);
        if ((line.at(end - 1) != 'Z' && !hasOffset) || (end == line.end && hasOffset && line.at(end - 3) != ':')) {
            return false;
        }
        line.dateNs = WrapperDates.at(line, line.start);
        line.startAt(end + 1);
        if (!stripProgram(line, line.start)) {
            stripLabels(line);
        }
        return true;
    }

    private void stripLabels(Line line) {
        boolean labelled = line.has(line.start, "{}") || line.has(nameEnd(line, line.start + 1), '=', '"');
        int close = labelled && line.at(line.start) == '{' ? line.indexOf('}', line.start) : -1;
        if (close > 0) {
            line.author = labelSets.get(line, line.start, close);
            line.startAt(close + 2);
        }
    }

    /** Takes {@code short-full}, {@code short-unix} and {@code short-monotonic}. */
    private boolean stripOtherJournal(Line line) {
        int stampEnd;
        boolean full =
                line.at(line.start + 3) == ' ' && line.at(line.start + 8) == '-' && line.at(line.start + 17) == ':';
        boolean unix = line.isDigit(line.start) && line.at(line.start + 10) == '.';
        if (full || unix) {
            stampEnd = line.indexOf(
                    ' ', Math.min(line.end, line.start + (full ? "Sat 2027-01-02 03:04:05 ".length() : 0)));
        } else {
            int close = line.at(line.start) == '[' ? line.indexOf(']', line.start) : -1;
            stampEnd = close > 0 && line.at(close - 7) == '.' && line.isDigit(close - 1) ? close + 1 : -1;
        }
        if (stampEnd < 0 || line.at(stampEnd) != ' ') {
            return false;
        }
        int stamp = line.start;
        long dateNs = unix
                ? WrapperDates.parse(line.text(stamp, stampEnd))
                : full && line.has(stampEnd - 3, "UTC") ? WrapperDates.at(line, stamp + 4) : NONE;
        boolean found = line.indexOf("]: ", stampEnd) > 0 || line.endsWith("]:");
        found = found && stripProgram(line, stampEnd + 1);
        line.dateNs = found && dateNs != NONE ? dateNs : line.dateNs;
        return found;
    }

    private boolean stripMonthFirst(Line line) {
        int day = line.skipSpaces(line.start + "Jan ".length());
        int dayEnd = line.isDigit(day + 1) ? day + 2 : day + 1;
        boolean kibana = line.has(dayEnd + ", 2027".length(), " @ ");
        int time = dayEnd + (kibana ? ", 2027 @ ".length() : 1);
        if (!line.isDigit(day) || line.at(time + 2) != ':' || line.at(time + 5) != ':') {
            return false;
        }
        int end = time + "03:04:05".length();
        while (line.isDigit(end) || line.at(end) == '.') {
            end++;
        }
        if (!kibana) {
            return stripProgram(line, end + 1);
        }
        line.dateNs = WrapperDates.parse(line.text(line.start, end));
        line.startAt(end + 1);
        return true;
    }

    /** Takes {@code host program[pid]: }, of which the host or the pid may be missing. */
    private boolean stripProgram(Line line, int from) {
        int end = nameEnd(line, from);
        boolean hosted = end > from && line.at(end) == ' ';
        if (hosted) {
            int program = end + 1;
            for (end = program; isNameCharacter(line.at(end)) || line.at(end) == '/'; ) {
                end++;
            }
            if (end == program) {
                return false;
            }
        }
        int close = line.at(end) == '[' && end > from ? nameEnd(line, end + 1) : -1;
        boolean hasPid = close > end + 1 && line.at(close) == ']';
        int colon = hasPid ? close + 1 : end;
        // Behind a full date, two words and a colon are as likely a level and a logger.
        boolean certain = hasPid || (hosted && (from > line.start || isLowerCase(line, from, colon)));
        if (!certain || line.at(colon) != ':' || (colon + 1 < line.end && line.at(colon + 1) != ' ')) {
            return false;
        }
        line.author = programs.get(line, from, colon);
        line.startAt(colon + 2);
        return true;
    }

    private static boolean isLowerCase(Line line, int from, int to) {
        for (int i = from; i < to; i++) {
            if ((line.at(i) >= 'A' && line.at(i) <= 'Z') || (line.at(i) == ' ' && line.isDigit(i + 1))) {
                return false;
            }
        }
        return !line.isDigit(from);
    }

    private boolean stripColumn(Line line) {
        int nameEnd = nameEnd(line, line.start);
        int bar = line.skipSpaces(nameEnd);
        if (nameEnd == line.start || bar == nameEnd || line.at(bar) != '|') {
            return false;
        }
        Author named = containers.get(line, line.start, nameEnd);
        int date = line.indexOf('|', Math.min(line.end, bar + 1)) + 2;
        int last = line.at(date + 4) == '/' && line.at(date + 13) == ':' ? line.indexOf('|', date) : -1;
        if (last >= date + WRAPPER_DATE_BYTES) {
            long dateNs = WrapperDates.at(line, date);
            line.dateNs = line.dateNs == NONE ? dateNs : line.dateNs;
            bar = last;
        } else if (named.instance() != null) {
            line.author = named;
        }
        line.startAt(line.at(bar + 1) == ' ' ? bar + 2 : bar + 1);
        return true;
    }

    private static int nameEnd(Line line, int from) {
        int end = from;
        while (isNameCharacter(line.at(end))) {
            end++;
        }
        return end;
    }

    static boolean isNameCharacter(int character) {
        return (character >= '0' && character <= '9')
                || (character >= 'a' && character <= 'z')
                || (character >= 'A' && character <= 'Z')
                || character == '-'
                || character == '_'
                || character == '.'
                || character == '@';
    }

    private static Author pod(String podAndContainer) {
        String[] names = podAndContainer.split("/", 2);
        return Author.ofPod("", names[0], names.length > 1 ? names[1] : "");
    }

    private static Author labelled(String labels) {
        ExportRecord record = new ExportRecord(null);
        for (Matcher label = LABEL.matcher(labels); label.find(); ) {
            record.put(Field.named(label.group(1)), 0, label.group(2));
        }
        return record.author();
    }

    private static Author program(String text) {
        int space = text.indexOf(' ');
        int open = text.indexOf('[');
        return Author.ofProgram(
                text.substring(0, Math.max(0, space)),
                text.substring(space + 1, open < 0 ? text.length() : open),
                open < 0 ? "" : text.substring(open + 1).replace("]", ""));
    }
}
