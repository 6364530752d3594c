package io.heapflux.readers;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The ways in which a log gets saved. */
enum SavedForm {
    CRLF,
    CR,
    HARD_SPACES,
    UTF8_MARK,
    UTF16_LITTLE,
    UTF16_BIG,
    GZIP,
    GZIP_MEMBERS,
    ZIP,
    ZEROS_FIRST,
    APPLICATION_LINES,
    CRI,
    CRI_FRAGMENTS,
    DOCKER,
    KUBECTL,
    COMPOSE;

    private static final String TIME = "2027-01-02T03:04:05.123456789Z";
    private static final String MARK = "\ufeff";

    byte[] save(String log) throws IOException {
        return switch (this) {
            case CRLF -> eachLine(log, line -> line + "\r");
            case CR -> log.replace('\n', '\r').getBytes(UTF_8);
            case HARD_SPACES -> log.replace(' ', '\u00a0').getBytes(UTF_8);
            case UTF8_MARK -> (MARK + log).getBytes(UTF_8);
            case UTF16_LITTLE -> (MARK + log.replace("\n", "\r\n")).getBytes(UTF_16LE);
            case UTF16_BIG -> (MARK + log).getBytes(UTF_16BE);
            case GZIP -> gzip(log);
            case GZIP_MEMBERS -> gzip(log.substring(0, log.length() / 2), log.substring(log.length() / 2));
            case ZIP -> zip(log);
            case ZEROS_FIRST -> ("\0".repeat(100_000) + log).getBytes(UTF_8);
            case APPLICATION_LINES ->
                eachLine(
                        log,
                        line -> "[main] INFO Größe\n" + line + "\n{\"a\": 1}\n"
                                + (log.contains("GC(0)") ? "Heap\n" : "") + "x | y");
            case CRI -> eachLine(log, line -> TIME + " stdout F " + line);
            case CRI_FRAGMENTS ->
                eachLine(
                        log,
                        line -> TIME + " stdout P " + line.substring(0, line.length() / 2) + "\n"
                                + TIME + " stderr F warning\n"
                                + TIME + " stdout F " + line.substring(line.length() / 2));
            case DOCKER ->
                eachLine(
                        log,
                        line -> "{\"log\":\""
                                + line.replace("\\", "\\\\")
                                        .replace("\"", "\\\"")
                                        .replace("\t", "\\t")
                                        .replace(">", "\\u003e")
                                + "\\n\",\"stream\":\"stdout\",\"time\":\"" + TIME + "\"}");
            case KUBECTL -> eachLine(log, line -> TIME + " " + line);
            case COMPOSE -> eachLine(log, line -> "db-1    | ready\nshop-1  | " + line);
        };
    }

    static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    static byte[] zip(String... parts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (int i = 0; i < parts.length; i++) {
                out.putNextEntry(new ZipEntry("logs/gc.log." + i));
                out.write(parts[i].getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static byte[] eachLine(String log, UnaryOperator<String> change) {
        return log.lines()
                .map(change)
                .collect(Collectors.joining("\n", "", "\n"))
                .getBytes(UTF_8);
    }
}
