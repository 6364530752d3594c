package io.heapflux.readers.openj9;

import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.LogContext;
import io.heapflux.readers.text.LogParser;

/** OpenJ9's and IBM's verbosegc XML. */
public final class VerboseGcDialect implements Dialect {
    /** Further down, a declaration is taken to be an application's output. */
    private static final int PROLOG_LINES = 10;

    @Override
    public boolean recognises(Line line) {
        for (int open = line.indexOf('<', line.start()); open >= 0; open = line.indexOf('<', open + 1)) {
            Element element = TagScanner.elementAt(line, open + 1);
            if (element != null && belongsToJvm(element, line, open + 1 + element.xmlName.length())) {
                return true;
            }
        }
        return declaresDtd(line);
    }

    /** A closing tag that stands alone. */
    @Override
    public boolean owns(Line line) {
        return line.has(line.start(), '<', '/') && line.indexOf('>', line.start()) == line.end() - 1;
    }

    @Override
    public LogParser newParser(LogContext context) {
        return new VerboseGcParser(context);
    }

    /** Returns whether the line opens a DTD for a log. An application may print the DOCTYPE of a page of its own. */
    static boolean declaresDtd(Line line) {
        if (line.number() > PROLOG_LINES) {
            return line.has(line.start(), '<', '!') && line.has(line.start(), "<!DOCTYPE verbosegc");
        }
        return line.indexOf("<!DOCTYPE verbosegc", line.start()) >= 0 || line.indexOf("<!ENTITY", line.start()) >= 0;
    }

    private static boolean belongsToJvm(Element element, Line line, int nameEnd) {
        return switch (element) {
            case VERBOSEGC ->
                line.hasAny(nameEnd, new String[] {" xmlns=", " version="})
                        || (nameEnd == line.end() && line.has(line.start(), "<verbosegc"));
            case EXCLUSIVE_START, EXCLUSIVE_END, CONCURRENT_KICKOFF -> line.has(nameEnd, " id=\"");
            default -> TagScanner.isStanza(line, nameEnd);
        };
    }
}
