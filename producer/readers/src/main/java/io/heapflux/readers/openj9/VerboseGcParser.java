package io.heapflux.readers.openj9;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.BadInputException;

/** Hands each tag to the reader of its format. A pause is sent at its last tag. */
final class VerboseGcParser implements LogParser {
    private final LogContext context;
    private final TagScanner scanner;
    private final Runs runs;
    private final Stanzas stanzas;
    private final OldStanzas oldStanzas;
    private final Metronome metronome;

    VerboseGcParser(LogContext context) {
        this.context = context;
        scanner = new TagScanner(context.findings(), this::read);
        runs = new Runs(context);
        stanzas = new Stanzas(runs, context.findings());
        oldStanzas = new OldStanzas(runs, context.findings());
        metronome = new Metronome(runs);
    }

    @Override
    public void accept(Line line) {
        if (VerboseGcDialect.declaresDtd(line)) {
            throw new BadInputException(line.sourceName() + " has a DOCTYPE or entity declaration in line "
                    + line.number() + ". No JVM writes one into a GC log, so it is not read");
        }
        scanner.accept(line);
    }

    @Override
    public void settle() {
        runs.current().settle();
    }

    @Override
    public void finish() {
        if (scanner.isInsideTag() || runs.current().isStopped() || oldStanzas.isInsideRecord()) {
            context.findings().cutShort(context.name());
        }
        settle();
        runs.current().noteIfEmpty();
    }

    @Override
    public Position firstPosition() {
        return runs.firstPosition();
    }

    @Override
    public Position lastPosition() {
        return runs.lastPosition();
    }

    private void read(Tag tag, Line line) {
        switch (tag.element) {
            case VERBOSEGC, INITIALIZED, ATTRIBUTE -> runs.readHeader(tag);
            case QUANTA, FREE_MEM, SYNCGC_INFO, FREE_MEM_DELTA -> metronome.read(tag, line);
            case AF, SYS, CON, GC, TIME, TIMESMS, NURSERY, TENURED, FLIPPED, FAILED, TLH, NONTLH, PERCOLATING_COLLECT ->
                oldStanzas.read(tag, line);
            case KICKOFF, WARNING -> {
                oldStanzas.read(tag, line);
                stanzas.read(tag, line);
            }
            default -> {
                runs.advance(tag);
                stanzas.read(tag, line);
            }
        }
    }
}
