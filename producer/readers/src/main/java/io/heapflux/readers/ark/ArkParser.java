package io.heapflux.readers.ark;

import static io.heapflux.readers.text.Position.NONE;

import io.heapflux.readers.device.DeviceLines;
import io.heapflux.readers.device.DeviceRuns;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;
import io.heapflux.readers.text.Position;
import io.heapflux.readers.text.RunId;
import io.heapflux.readers.text.RunWriter;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.Runtimes;
import io.heapflux.schemas.events.Coverage;
import io.heapflux.schemas.events.GcCollection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers each thread's lines into blocks, and gives those to the run of their process. */
final class ArkParser implements LogParser {
    private static final String BETTER_COMMAND = "hdc hilog -v year";
    /** Without its tracer, Ark logs only collections that paused for longer. */
    private static final long LOGGED_ANYWAY_NS = 40_000_000;
    /** A block is written at once, so the rest of one that is this old was dropped or filtered out. */
    private static final long BLOCK_NS = 2_000_000_000L;

    private static final int MAX_OPEN_BLOCKS = 64;
    /** The headline and the application's state, which is all that a search for those two leaves. */
    private static final int BRIEF_LINES = 2;

    private record Writer(long pid, long tid) {}

    private final LogContext context;
    private final DeviceLines lines;
    private final DeviceRuns runs;
    private final ArkNumbers numbers = new ArkNumbers();
    private final TextCache<String> texts = new TextCache<>(text -> text);
    private final Headline headline = new Headline(numbers, texts);
    private final Details details = new Details(numbers, texts);
    /** Workers and the shared heap collect on threads of their own, whose blocks can interleave. Oldest first. */
    private final Map<Writer, Block> open = new LinkedHashMap<>();

    private Writer writer = new Writer(NONE, NONE);
    private @Nullable RunHeader header;
    private int mostLines;

    ArkParser(LogContext context) {
        this.context = context;
        lines = new DeviceLines(context);
        runs = new DeviceRuns(context, lines);
    }

    @Override
    public void accept(Line line) {
        int message = lines.read(line);
        if (lines.isAttributed() && (writer.pid() != lines.pid() || writer.tid() != lines.tid())) {
            writer = new Writer(lines.pid(), lines.tid());
        }
        closeOverdue();
        int tag = line.indexOf(Headline.TAG, message);
        int text = tag < 0 ? message : tag + Headline.TAG.length();
        if (!line.isTerminated() && (tag >= 0 || open.containsKey(writer))) {
            readLast(line, tag, text);
        } else if (tag >= 0 && Headline.beginsAt(line, text)) {
            readHeadline(line, text);
        } else if (line.at(line.start()) == '#') {
            readHeader(line);
        } else if (!open.isEmpty()) {
            readDetail(line, text);
        }
    }

    /** Any figure or word of a last line may be cut, so only a line whose kind alone matters is read. */
    private void readLast(Line line, int tag, int text) {
        if (line.has(text, "Heap alive rate:") || line.has(text, "Young survival rate:") || line.endsWith(";")) {
            readDetail(line, text);
        } else if (tag >= 0 && Headline.beginsAt(line, text)) {
            close(writer);
            context.findings().cutShort(line.sourceName());
        } else if (open.containsKey(writer)) {
            mostLines = Integer.MAX_VALUE;
        }
    }

    private void readHeadline(Line line, int text) {
        writer = new Writer(lines.pid(), lines.tid());
        close(writer);
        GcCollection gc = headline.read(line, text);
        if (gc == null) {
            context.findings().unrecognised(line);
            return;
        }
        if (open.size() == MAX_OPEN_BLOCKS) {
            close(open.keySet().iterator().next());
        }
        if (!runs.hasStartedAny() && lines.isAttributed()) {
            lines.noteBlindSpots(BETTER_COMMAND);
        }
        RunId id = runs.newId();
        id.add(line.withColours(), line.withColours().start());
        Block.Place place = new Block.Place(lines.pid(), lines.timeNs(), line.origin(), id, lines.name(line));
        open.put(writer, new Block(place, gc, headline));
    }

    private void readDetail(Line line, int text) {
        Block block = open.get(writer);
        if (block == null) {
            return;
        }
        Details.Outcome outcome = details.read(line, text, block);
        block.lines += outcome == Details.Outcome.OTHER ? 0 : 1;
        mostLines = Math.max(mostLines, block.lines);
        if (outcome == Details.Outcome.DAMAGED) {
            context.findings().unrecognised(line);
        } else if (outcome == Details.Outcome.LAST) {
            close(writer);
        }
    }

    private void readHeader(Line line) {
        RunHeader next = RunHeader.of(line);
        if (next != null) {
            settle();
            runs.end(new DeviceRuns.Key(NONE, null), "another run began", NONE);
            header = next;
        }
    }

    private void closeOverdue() {
        if (!open.isEmpty() && lines.timeNs() != NONE) {
            Map.Entry<Writer, Block> oldest = open.entrySet().iterator().next();
            long writtenNs = oldest.getValue().place.timeNs();
            if (writtenNs != NONE && lines.timeNs() - writtenNs > BLOCK_NS) {
                close(oldest.getKey());
            }
        }
    }

    private void close(Writer of) {
        Block block = open.remove(of);
        if (block != null) {
            DeviceRuns.Key key = new DeviceRuns.Key(block.place.pid(), null);
            RunWriter run = runs.find(key, block.bundle, block.place.timeNs());
            block.sendTo(run == null ? start(key, block) : run);
        }
    }

    private RunWriter start(DeviceRuns.Key key, Block first) {
        boolean traced = first.totalNs != null && first.totalNs <= LOGGED_ANYWAY_NS;
        if (!traced) {
            context.note("begins a run with a GC above 40 ms, which is all that Ark logs without its GC tracer: the"
                    + " counts are lower bounds. Run param set persist.ark.properties 0x905d to log every GC.");
        }
        context.note("cannot tell stalls, or how long a concurrent collection took: Ark does not log them.");
        String service = first.bundle == null ? first.place.process() : first.bundle;
        RunWriter.Facts facts = new RunWriter.Facts(
                Runtimes.ARK,
                header == null ? service : header.service(),
                header == null ? DeviceRuns.instance(key.pid()) : header.instance(),
                null,
                null,
                traced ? Coverage.complete : Coverage.filtered,
                false,
                null);
        long pauseNs = Objects.requireNonNullElse(first.totalNs, 0L);
        return runs.start(key, first.bundle, first.place.id(), facts, first.place.timeNs(), pauseNs);
    }

    @Override
    public void settle() {
        List.copyOf(open.keySet()).forEach(this::close);
    }

    /** An open block is whole in a log that has no more than headlines and states. In any other it was cut short. */
    @Override
    public void finish() {
        if (mostLines <= BRIEF_LINES) {
            settle();
        } else if (!open.isEmpty()) {
            context.findings().cutShort(context.name());
        }
        if (!runs.hasStartedAny()) {
            context.note("holds no whole GC record of Ark, so there is nothing to report on it.");
        }
    }

    @Override
    public Position firstPosition() {
        return lines.firstPosition();
    }

    @Override
    public Position lastPosition() {
        return lines.lastPosition();
    }
}
