package io.heapflux.readers.follow;

import io.heapflux.schemas.collector.LogMark;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.commons.codec.digest.DigestUtils;

/** Where one log's mark is kept: an Avro container file, which later releases can resolve. */
final class MarkFile {
    private final Path path;

    MarkFile(Path folder, String logName) {
        path = folder.resolve(DigestUtils.sha256Hex(logName).substring(0, 32) + ".avro");
    }

    LogMark load() throws IOException {
        LogMark empty = new LogMark(List.of(), List.of());
        if (!Files.exists(path)) {
            return empty;
        }
        try (InputStream in = Files.newInputStream(path);
                DataFileStream<LogMark> marks = new DataFileStream<>(in, new SpecificDatumReader<>(LogMark.class))) {
            return marks.next();
        } catch (IOException | AvroRuntimeException | NoSuchElementException e) {
            throw new IOException(path + " is damaged. Without it, the log is sent again from its oldest part", e);
        }
    }

    void save(LogMark mark) throws IOException {
        Path next = path.resolveSibling(path.getFileName() + ".next");
        try (DataFileWriter<LogMark> writer = new DataFileWriter<>(new SpecificDatumWriter<>(LogMark.class))) {
            writer.create(mark.getSchema(), next.toFile()).append(mark);
            writer.fSync();
        } catch (IOException e) {
            throw new IOException(
                    "cannot keep state in " + path.getParent() + " (" + e.getMessage()
                            + "). Make room there, or give another folder with --state-dir",
                    e);
        }
        Files.move(next, path, StandardCopyOption.ATOMIC_MOVE);
    }

    void delete() throws IOException {
        Files.deleteIfExists(path);
    }
}
