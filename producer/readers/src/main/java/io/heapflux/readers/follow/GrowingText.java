package io.heapflux.readers.follow;

import io.heapflux.readers.TextLog;
import io.heapflux.readers.source.Content;
import io.heapflux.readers.text.Findings;
import io.heapflux.readers.text.Lines;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.output.WriterOutputStream;
import org.jspecify.annotations.Nullable;

/** Turns the bytes of one file or pipe, in whatever pieces they come, into lines for a log. */
final class GrowingText {
    private final TextLog log;
    private final Lines lines;
    private final ByteArrayOutputStream converted = new ByteArrayOutputStream();
    private @Nullable OutputStream fromUtf16;
    private boolean begun;

    GrowingText(TextLog log, String name, String fileName, Findings findings) {
        this.log = log;
        this.lines = new Lines(InputStream.nullInputStream(), name, fileName, findings);
    }

    void append(byte[] bytes, int count) throws IOException {
        if (!begun && Content.marksUtf16(bytes)) {
            fromUtf16 = WriterOutputStream.builder()
                    .setWriter(new OutputStreamWriter(converted, StandardCharsets.UTF_8))
                    .setCharset(StandardCharsets.UTF_16)
                    .get();
        }
        begun = true;
        if (fromUtf16 == null) {
            lines.resume(new ByteArrayInputStream(bytes, 0, count), true);
        } else {
            converted.reset();
            fromUtf16.write(bytes, 0, count);
            fromUtf16.flush();
            lines.resume(new ByteArrayInputStream(converted.toByteArray()), true);
        }
        log.read(lines);
    }

    /** Hands over a last line that has no line break. */
    void end() throws IOException {
        lines.resume(InputStream.nullInputStream(), false);
        log.read(lines);
    }
}
