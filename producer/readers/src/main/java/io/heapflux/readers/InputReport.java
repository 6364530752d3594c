package io.heapflux.readers;

import java.util.List;

/**
 * How the reading went.
 *
 * @param lines the lines of all text logs
 * @param unrecognisedLines those that look like GC output and were not understood
 * @param notes sentences for the user: what was cut short or skipped, and what a log cannot tell
 */
public record InputReport(long lines, long unrecognisedLines, List<String> notes) {}
