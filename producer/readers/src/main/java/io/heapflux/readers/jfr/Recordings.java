package io.heapflux.readers.jfr;

import io.heapflux.readers.source.Content;
import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.LogContext;
import io.heapflux.schemas.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Reads JFR files, and the folders of chunks that a JVM keeps as its repository. */
public final class Recordings {
    private static final Pattern CHUNK_NAME = Pattern.compile("\\d{4}(_\\d\\d){5}(_\\d+)?\\.jfr");
    private static final int SECOND_LENGTH = "2027_01_02_03_04_05".length();

    /** Chunks of one second are numbered, and not always with leading zeros. */
    private static final Comparator<String> CHUNK_ORDER = Comparator.comparing(
                    (String name) -> name.substring(0, SECOND_LENGTH))
            .thenComparing(String::length)
            .thenComparing(Comparator.naturalOrder());

    private Recordings() {}

    public static boolean isRecording(byte[] first) {
        return first.length > 3 && first[0] == 'F' && first[1] == 'L' && first[2] == 'R' && first[3] == 0;
    }

    public static void read(Source source, Content content, LogContext context) throws IOException {
        byte[] first = content.firstBytes();
        if (first.length > 7 && first[4] == 0 && first[5] == 0 && first[7] == 9) {
            throw new BadInputException(source.name() + " is in the JFR format 0.9 of Oracle's JDK 7 and 8, which is"
                    + " not read. Use a GC log instead: -XX:+PrintGCDetails -XX:+PrintGCDateStamps -Xloggc:gc.log");
        }
        Path path = source.path();
        Path folder = path == null || source.isNamedByUser() ? null : path.getParent();
        if (folder != null && CHUNK_NAME.matcher(source.fileName()).matches()) {
            IOUtils.consume(content.bytes());
            readRepository(folder, source.fileName(), context);
            return;
        }
        RecordingReader reader =
                new RecordingReader(context, source.stem().replaceFirst("(?<=.)\\.jfr$", ""), source.fileName());
        reader.read(content.bytes(), path);
        if (!reader.finish()) {
            throw new BadInputException(source.name() + " is cut short before its first events can be read");
        }
        if (content.cutShort()) {
            context.findings().cutShort(source.name());
        }
    }

    /** Every chunk of a folder comes here, and the first reads them all. */
    private static void readRepository(Path folder, String chunkName, LogContext context) throws IOException {
        List<String> chunks;
        try (Stream<Path> files = Files.list(folder)) {
            chunks = files.filter(file -> file.toFile().length() > 0)
                    .map(file -> file.getFileName().toString())
                    .filter(CHUNK_NAME.asMatchPredicate())
                    .sorted(CHUNK_ORDER)
                    .toList();
        }
        if (chunks.indexOf(chunkName) != 0) {
            return;
        }
        String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
        LogContext whole =
                new LogContext(folder.toString(), name, context.options(), context.sink(), context.findings());
        RecordingReader reader = new RecordingReader(whole, name, name);
        for (String chunk : chunks) {
            try (InputStream in = Files.newInputStream(folder.resolve(chunk))) {
                reader.read(in, folder.resolve(chunk));
            }
        }
        reader.finish();
    }
}
