package io.heapflux.readers.v8;

import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;
import io.heapflux.readers.text.Position;
import io.heapflux.schemas.events.GcCollection;

/** Finds the records in each line and gives them to their isolates. */
final class V8Parser implements LogParser {
    private static final int MAX_HEADS_IN_LINE = 64;

    private final Findings findings;
    private final Isolates isolates;
    private final CrashReport crashReport;
    private final Head head = new Head();
    private final PlainRecords plain = new PlainRecords();
    private final NvpRecords nvp = new NvpRecords();
    private final BareHeads bareHeads;

    V8Parser(LogContext context) {
        findings = context.findings();
        isolates = new Isolates(context);
        crashReport = new CrashReport(isolates);
        bareHeads = new BareHeads(isolates);
    }

    @Override
    public void accept(Line line) {
        crashReport.advance(line);
        boolean found = head.find(line, line.start());
        if (!found) {
            readWithoutTime(line);
        }
        for (int heads = 0; found && heads < MAX_HEADS_IN_LINE; heads++) {
            String isolate = head.isolate;
            long uptimeNs = head.uptimeNs;
            int body = head.body;
            if (NvpRecords.beginsAt(line, body)) {
                bareHeads.add(isolate, uptimeNs);
                readNvp(line, body);
                return;
            }
            found = head.find(line, body);
            readPlain(isolate, uptimeNs, line, body, found ? Math.max(body, head.start) : line.end());
        }
    }

    @Override
    public void settle() {
        isolates.settle();
    }

    @Override
    public void finish() {
        isolates.finish();
    }

    @Override
    public Position firstPosition() {
        return isolates.firstPosition();
    }

    @Override
    public Position lastPosition() {
        return isolates.lastPosition();
    }

    private void readPlain(String isolate, long uptimeNs, Line line, int from, int to) {
        // Where records do name their isolate, one that does not is a crash report's first, cut at the front.
        if (isolate.isEmpty()
                && (!crashReport.isOpen() || !isolates.hasOnlyUnnamed() || line.indexOf(" mu = ", from) >= 0)) {
            return;
        }
        boolean inCrashReport = crashReport.holds(isolate);
        boolean lineCut = to == line.end() && !line.isTerminated();
        GcCollection gc = plain.read(line, from, to, !inCrashReport && !lineCut && to == line.end());
        if (gc != null && (!lineCut || gc.getCause() != null)) {
            isolates.add(new Collected(isolate, uptimeNs, gc, line.origin()), inCrashReport);
        } else if (lineCut || (!inCrashReport && PlainRecords.resembles(line, from, to))) {
            findings.unrecognised(line);
        } else if (!inCrashReport) {
            bareHeads.add(isolate, uptimeNs);
        }
    }

    private void readWithoutTime(Line line) {
        if (NvpRecords.beginsAt(line, line.start()) && line.indexOf("mutator", line.start()) >= 0) {
            readNvp(line, line.start());
        } else if (head.findUntimed(line)) {
            Isolate isolate = isolates.find(head.isolate);
            if (isolate != null) {
                isolate.readTableRow(line, head.body);
            }
        }
    }

    private void readNvp(Line line, int pairs) {
        GcCollection gc = nvp.read(line, pairs, line.end());
        BareHeads.Bare owner = bareHeads.take(nvp.previousUsedBytes());
        if (gc == null || owner == null) {
            findings.unrecognised(line);
        } else {
            isolates.add(new Collected(owner.isolate(), owner.uptimeNs(), gc, line.origin()), false);
        }
    }
}
