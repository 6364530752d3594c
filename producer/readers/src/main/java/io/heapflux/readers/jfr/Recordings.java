package io.heapflux.readers.jfr;

import io.heapflux.readers.source.Content;
import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.LogContext;
import io.heapflux.schemas.BadInputException;
import java.io.IOException;

/** Reads JFR files. */
public final class Recordings {
    private Recordings() {}

    public static boolean isRecording(byte[] first) {
        return first.length > 3 && first[0] == 'F' && first[1] == 'L' && first[2] == 'R' && first[3] == 0;
    }

    public static void read(Source source, Content content, LogContext context) throws IOException {
        if (isRecording(content.firstBytes())) {
            throw new BadInputException(source.name() + " is a JFR recording, a format that is not read");
        }
    }
}
