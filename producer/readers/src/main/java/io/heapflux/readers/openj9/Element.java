package io.heapflux.readers.openj9;

import io.heapflux.readers.text.Keywords;
import java.util.Locale;

/** The elements that are read. All others, {@code vmarg} among them, are passed over unparsed. */
enum Element {
    VERBOSEGC,
    INITIALIZED,
    ATTRIBUTE,
    KICKOFF,
    WARNING,

    EXCLUSIVE_START,
    RESPONSE_INFO,
    EXCLUSIVE_END,
    AF_START,
    AF_END,
    SYS_START,
    SYS_END,
    ALLOCATION_TAXATION,
    ALLOCATION_SATISFIED,
    ALLOCATION_UNSATISFIED,
    PERCOLATE_COLLECT,
    CYCLE_START,
    CYCLE_CONTINUE,
    CYCLE_END,
    GC_START,
    GC_OP,
    GC_END,
    MEM_INFO,
    MEM,
    MEMORY_COPIED,
    MEMORY_TRACED,
    COPY_FAILED,
    ALLOCATION_STATS,
    ALLOCATED_BYTES,
    HEAP_RESIZE,
    CONCURRENT_KICKOFF,
    CONCURRENT_START,
    CONCURRENT_END,
    CONCURRENT_HALTED,
    CONCURRENT_ABORTED,
    CONCURRENT_COLLECTION_START,
    CONCURRENT_COLLECTION_END,
    CONCURRENT_GLOBAL_FINAL,

    // Metronome
    TRIGGER_START,
    TRIGGER_END,
    QUANTA,
    FREE_MEM,
    SYNCGC_INFO,
    FREE_MEM_DELTA,

    // The format of IBM Java 5 and 6
    AF,
    SYS,
    CON,
    GC,
    TIME,
    TIMESMS,
    NURSERY,
    TENURED,
    FLIPPED,
    FAILED,
    TLH,
    NONTLH,
    PERCOLATING_COLLECT("percolating_collect");

    static final Keywords<Element> NAMES = names();

    final String xmlName;

    Element() {
        xmlName = name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Element(String xmlName) {
        this.xmlName = xmlName;
    }

    private static Keywords<Element> names() {
        Keywords<Element> names = new Keywords<>();
        for (Element element : values()) {
            names.add(element.xmlName, element);
        }
        return names;
    }
}
