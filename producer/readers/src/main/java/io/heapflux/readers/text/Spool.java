package io.heapflux.readers.text;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds any number of one file's lines, to give them back in either order. All but the last go to a temporary file. */
final class Spool {
    private static final int BLOCK_BYTES = 4 << 20;
    private static final int OVERHEAD_BYTES = 96;

    private record Block(long offset, int length, int lines) {}

    private final List<Line> newest = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private int newestBytes;
    private @Nullable FileChannel file;

    void add(Line line) throws IOException {
        boolean mayEndBlock =
                newestBytes >= BLOCK_BYTES && !line.continues && !shareDate(line, newest.get(newest.size() - 1));
        if (mayEndBlock || newestBytes >= 2 * BLOCK_BYTES) {
            store();
        }
        newest.add(line.copy());
        newestBytes += line.end - line.start + OVERHEAD_BYTES;
    }

    /** Returns about how much memory its lines would take. */
    long bytes() {
        return (long) blocks.size() * BLOCK_BYTES + newestBytes;
    }

    void drain(Consumer<Line> reader) throws IOException {
        drain(false, lines -> lines.forEach(reader));
    }

    /** The lines of one record of an export keep their order, and so may those of one date. */
    void drainBackwards(boolean keepingDatesTogether, Consumer<Line> reader) throws IOException {
        drain(true, lines -> {
            int end = lines.size();
            for (int first = end - 1; first >= 0; first--) {
                Line line = lines.get(first);
                if (first == 0
                        || !(line.continues || (keepingDatesTogether && shareDate(line, lines.get(first - 1))))) {
                    lines.subList(first, end).forEach(reader);
                    end = first;
                }
            }
        });
    }

    private void drain(boolean backwards, Consumer<List<Line>> reader) throws IOException {
        try {
            for (int i = 0; i <= blocks.size(); i++) {
                int index = backwards ? blocks.size() - i : i;
                reader.accept(index == blocks.size() ? newest : load(blocks.get(index)));
            }
        } finally {
            newest.clear();
            blocks.clear();
            newestBytes = 0;
            if (file != null) {
                file.close();
                file = null;
            }
        }
    }

    private static boolean shareDate(Line one, Line other) {
        return one.dateNs != Position.NONE && one.dateNs == other.dateNs;
    }

    private void store() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(BLOCK_BYTES);
        DataOutputStream out = new DataOutputStream(bytes);
        Author author = null;
        for (Line line : newest) {
            write(line, out);
            out.writeLong(line.number);
            out.writeLong(line.dateNs);
            out.writeBoolean(line.terminated);
            out.writeBoolean(line.exported);
            out.writeBoolean(line.continues);
            out.writeBoolean(line.coloured != null);
            if (line.coloured != null) {
                write(line.coloured, out);
            }
            out.writeBoolean(line.author.equals(author));
            if (!line.author.equals(author)) {
                author = line.author;
                out.writeUTF(author.place());
                out.writeUTF(author.pid());
                out.writeUTF(requireNonNullElse(author.service(), ""));
                out.writeUTF(requireNonNullElse(author.instance(), ""));
            }
        }
        try {
            if (file == null) {
                file = FileChannel.open(Files.createTempFile("heapflux", ".lines"), READ, WRITE, DELETE_ON_CLOSE);
            }
            blocks.add(new Block(file.position(), bytes.size(), newest.size()));
            bytes.writeTo(Channels.newOutputStream(file));
        } catch (IOException e) {
            throw new IOException("its lines cannot be put in order in a temporary file: " + e.getMessage(), e);
        }
        newest.clear();
        newestBytes = 0;
    }

    private List<Line> load(Block block) throws IOException {
        FileChannel stored = requireNonNull(file).position(block.offset());
        DataInputStream in = new DataInputStream(
                new ByteArrayInputStream(Channels.newInputStream(stored).readNBytes(block.length())));
        List<Line> lines = new ArrayList<>(block.lines());
        Author author = Author.UNNAMED;
        while (lines.size() < block.lines()) {
            Line line = read(in);
            line.number = in.readLong();
            line.dateNs = in.readLong();
            line.terminated = in.readBoolean();
            line.exported = in.readBoolean();
            line.continues = in.readBoolean();
            line.coloured = in.readBoolean() ? read(in) : null;
            author = in.readBoolean() ? author : new Author(in.readUTF(), in.readUTF(), readName(in), readName(in));
            line.author = author;
            lines.add(line);
        }
        return lines;
    }

    private static void write(Line line, DataOutputStream out) throws IOException {
        out.writeInt(line.end - line.start);
        out.write(line.bytes, line.start, line.end - line.start);
    }

    private Line read(DataInputStream in) throws IOException {
        // A line in memory, of which there always is one, lends the names of the file.
        Line line = newest.get(0).from(0);
        int length = in.readInt();
        line.set(new byte[length + Words.BYTES], 0, length);
        in.readFully(line.bytes, 0, length);
        return line;
    }

    private static @Nullable String readName(DataInputStream in) throws IOException {
        String name = in.readUTF();
        return name.isEmpty() ? null : name;
    }
}
