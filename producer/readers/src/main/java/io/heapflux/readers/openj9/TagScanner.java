package io.heapflux.readers.openj9;

import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Keywords;
import io.heapflux.readers.text.Line;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Picks verbosegc's start tags out of lines, however they are indented or broken. An XML parser would stop for good at
 * the first application line, cut or second root element. This one has no nesting to lose, and expands no entity.
 */
final class TagScanner {
    private static final Keywords<String> PLACES = Keywords.of("contextid=\"", "intervalms=\"");

    private final Findings findings;
    private final BiConsumer<Tag, Line> handler;
    private final Tag tag = new Tag();
    private boolean insideTag;

    TagScanner(Findings findings, BiConsumer<Tag, Line> handler) {
        this.findings = findings;
        this.handler = handler;
    }

    void accept(Line line) {
        int index = insideTag ? readAttributes(line, line.start()) : line.start();
        while ((index = line.indexOf('<', index)) >= 0) {
            if (line.at(index + 1) == '!' && line.has(index + 2, '-', '-')) {
                int close = line.indexOf("-->", index);
                index = close < 0 ? line.end() : close;
                continue;
            }
            Element element = elementAt(line, index + 1);
            if (element != null) {
                tag.begin(element);
                index = readAttributes(line, index + 1 + element.xmlName.length());
            } else {
                index = nameEnd(line, index + 1);
                if (isStanza(line, index)) {
                    findings.unrecognised(line);
                }
            }
        }
    }

    boolean isInsideTag() {
        return insideTag;
    }

    /** Returns whether the tag whose name ends here has a number and a place among the JVM's cycles. */
    static boolean isStanza(Line line, int nameEnd) {
        if (!line.has(nameEnd, " id=\"") && !line.has(nameEnd, " type=\"")) {
            return false;
        }
        int nextTag = line.indexOf('<', nameEnd);
        int end = nextTag < 0 ? line.end() : nextTag;
        for (int space = nameEnd; space >= 0; space = line.indexOf(' ', space + 1, end)) {
            if (PLACES.standAt(line, space + 1)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the element whose whole name stands at an index, if it is one that is read. */
    static @Nullable Element elementAt(Line line, int from) {
        Element element = Element.NAMES.at(line, from);
        return element == null || isInName(line.at(from + element.xmlName.length())) ? null : element;
    }

    private static int nameEnd(Line line, int from) {
        int index = from;
        while (isInName(line.at(index))) {
            index++;
        }
        return index;
    }

    private static boolean isInName(int character) {
        return character > '>' || (character > ' ' && character < '<' && character != '/');
    }

    /** Reads on to the end of the tag or of the line, and returns where it stopped. */
    private int readAttributes(Line line, int from) {
        insideTag = false;
        for (int index = from; index < line.end(); ) {
            int first = line.at(index);
            if (first == ' ' || first == '\t') {
                index++;
                continue;
            }
            if (first == '>' || first == '/') {
                handler.accept(tag, line);
                return index;
            }
            Attribute attribute = Attribute.NAMES.at(line, index);
            int knownEnd = attribute == null ? index : index + attribute.xmlName.length();
            int equals = nameEnd(line, knownEnd);
            int quote = line.at(equals + 1);
            boolean quoted = line.at(equals) == '=' && (quote == '"' || quote == '\'');
            int close = quoted ? line.indexOf((char) quote, equals + 2) : -1;
            if (close < 0) {
                if (tag.has(Attribute.ID) || !line.isTerminated()) {
                    findings.unrecognised(line);
                }
                return index;
            }
            if (attribute != null && equals == knownEnd) {
                tag.set(attribute, line, equals + 2, close);
            }
            index = close + 1;
        }
        insideTag = true;
        return line.end();
    }
}
