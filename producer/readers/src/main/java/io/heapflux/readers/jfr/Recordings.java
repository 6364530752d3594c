package io.heapflux.readers.jfr;

import io.heapflux.readers.source.Content;
import io.heapflux.readers.source.Source;
import io.heapflux.readers.text.LogContext;
import io.heapflux.schemas.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads JFR files, and the folders of chunks that a JVM keeps as its repository. */
public final class Recordings {
    private static final Pattern CHUNK_NAME = Pattern.compile("\\d{4}(_\\d\\d){5}(_\\d+)?\\.jfr");
    private static final int SECOND_LENGTH = "2027_01_02_03_04_05".length();

    private @Nullable RecordingReader repository;
    private String repositoryName = "";

    /** Puts the files that are named as a repository's chunks last, in the order in which each JVM wrote them. */
    public static List<Source> chunksInOrder(List<Source> parts) {
        if (parts.size() == 1) {
            return parts;
        }
        // Chunks of one second are numbered, and not always with leading zeros.
        Comparator<String> byName = Comparator.comparing((String name) -> name.substring(0, SECOND_LENGTH))
                .thenComparing(String::length)
                .thenComparing(Comparator.naturalOrder());
        return Stream.concat(
                        parts.stream().filter(part -> !isChunk(part)),
                        parts.stream()
                                .filter(Recordings::isChunk)
                                .sorted(Comparator.comparing(Recordings::folderOf)
                                        .thenComparing(Source::fileName, byName)))
                .toList();
    }

    public static boolean isRecording(byte[] first) {
        return first.length > 3 && first[0] == 'F' && first[1] == 'L' && first[2] == 'R' && first[3] == 0;
    }

    public void read(Source source, Content content, LogContext context) throws IOException {
        byte[] first = content.firstBytes();
        if (first.length > 7 && first[4] == 0 && first[5] == 0 && first[7] == 9) {
            throw new BadInputException(source.name() + " is in the JFR format 0.9 of Oracle's JDK 7 and 8, which is"
                    + " not read. Use a GC log instead: -XX:+PrintGCDetails -XX:+PrintGCDateStamps -Xloggc:gc.log");
        }
        Path path = source.path();
        if (isChunk(source)) {
            repositoryOf(source, context).read(content.bytes(), path);
            return;
        }
        RecordingReader reader =
                new RecordingReader(context, context.stem().replaceFirst("(?<=.)\\.jfr$", ""), source.fileName());
        reader.read(content.bytes(), path);
        if (!reader.finish()) {
            throw new BadInputException(source.name() + " is cut short before its first events can be read");
        }
        if (content.cutShort()) {
            context.findings().cutShort(source.name());
        }
    }

    /** Sends what is left of the last repository. */
    public void finish() {
        if (repository != null) {
            repository.finish();
            repository = null;
        }
    }

    private RecordingReader repositoryOf(Source chunk, LogContext context) {
        String folder = folderOf(chunk);
        if (repository == null || !folder.equals(repositoryName)) {
            finish();
            String name =
                    String.valueOf(Path.of(folder).toAbsolutePath().normalize().getFileName());
            repository = new RecordingReader(
                    new LogContext(
                            folder.isEmpty() ? name : folder,
                            name,
                            context.options(),
                            context.sink(),
                            context.findings()),
                    name,
                    name);
            repositoryName = folder;
        }
        return repository;
    }

    private static boolean isChunk(Source source) {
        return CHUNK_NAME.matcher(source.fileName()).matches();
    }

    private static String folderOf(Source chunk) {
        return chunk.name()
                .substring(
                        0, Math.max(0, chunk.name().length() - chunk.fileName().length() - 1));
    }
}
