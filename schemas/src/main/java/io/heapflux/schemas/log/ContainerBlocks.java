package io.heapflux.schemas.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.heapflux.schemas.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The blocks of an Avro container file. Avro's own reader drops a last block that was cut; this one keeps its start. */
final class ContainerBlocks {
    private static final int MAX_BLOCK_BYTES = 16 << 20;
    /** A little more than deflate gains on events. */
    private static final int USUAL_EXPANSION = 6;
    /** Snappy's compressors refer back this far, which is twice what the decompressor keeps by default. */
    private static final int SNAPPY_WINDOW_BYTES = 1 << 16;

    /** The uncompressed bytes of {@code count} records or, if the file ends inside the block, of fewer. */
    @SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
    record Block(long count, byte[] bytes, int length, boolean cutShort) {}

    private final BinaryDecoder in;
    private final Map<String, String> metadata = new HashMap<>();
    private final Inflater inflater = new Inflater(true);
    private final byte[] sync = new byte[DataFileConstants.SYNC_SIZE];

    ContainerBlocks(InputStream file) throws IOException {
        in = DecoderFactory.get().binaryDecoder(file, null);
        in.skipFixed(DataFileConstants.MAGIC.length);
        for (long entries = in.readMapStart(); entries > 0; entries = in.mapNext()) {
            for (long i = 0; i < entries; i++) {
                metadata.put(headerText(), headerText());
            }
        }
        in.readFixed(sync);
    }

    Schema schema() {
        return new Schema.Parser().parse(metadata.getOrDefault(DataFileConstants.SCHEMA, ""));
    }

    /** Returns null at a clean end, and throws {@link EOFException} at a cut before a block's bytes. */
    @Nullable
    Block next() throws IOException {
        if (in.isEnd()) {
            return null;
        }
        long count = in.readLong();
        int size = size();
        byte[] stored = new byte[size + sync.length];
        int length = in.inputStream().readNBytes(stored, 0, stored.length);
        boolean cutShort = length < stored.length;
        // A damaged size also reaches past the end of the file, but over a marker.
        boolean damaged = cutShort
                ? new String(stored, 0, length, ISO_8859_1).contains(new String(sync, ISO_8859_1))
                : !Arrays.equals(stored, size, stored.length, sync, 0, sync.length);
        if (damaged || count < 0) {
            throw new BadInputException("a block does not end at its sync marker");
        }
        if (codec().equals(DataFileConstants.NULL_CODEC)) {
            return new Block(count, stored, Math.min(size, length), cutShort);
        }
        Block block = decompress(count, new ByteArrayInputStream(stored, 0, Math.min(size, length)), cutShort);
        if (codec().equals(DataFileConstants.SNAPPY_CODEC) && length >= size) {
            requireChecksum(block, ByteBuffer.wrap(stored, 0, size));
        }
        return block;
    }

    private String codec() {
        return metadata.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
    }

    /** Raw snappy has no checksum, so Avro appends the CRC-32 of the uncompressed bytes. */
    private static void requireChecksum(Block block, ByteBuffer stored) {
        CRC32 checksum = new CRC32();
        checksum.update(block.bytes(), 0, block.length());
        if (stored.limit() < Integer.BYTES
                || stored.getInt(stored.limit() - Integer.BYTES) != (int) checksum.getValue()) {
            throw new BadInputException("a block does not match its checksum");
        }
    }

    private Block decompress(long count, ByteArrayInputStream stored, boolean cutShort) {
        byte[] bytes = new byte[Math.min(USUAL_EXPANSION * stored.available(), MAX_BLOCK_BYTES) + 1];
        int length = 0;
        try (InputStream expanded = expand(stored)) {
            for (int more; (more = expanded.read(bytes, length, bytes.length - length)) >= 0; ) {
                length += more;
                if (length > MAX_BLOCK_BYTES) {
                    throw new BadInputException("a block expands past the limit of " + MAX_BLOCK_BYTES + " bytes");
                }
                if (length == bytes.length) {
                    bytes = Arrays.copyOf(bytes, Math.min(2 * length, MAX_BLOCK_BYTES + 1));
                }
            }
        } catch (IOException e) {
            if (!cutShort) {
                throw new BadInputException("a block does not decompress", e);
            }
        }
        return new Block(count, bytes, length, cutShort);
    }

    private InputStream expand(InputStream stored) throws IOException {
        return switch (codec()) {
            case DataFileConstants.DEFLATE_CODEC -> {
                inflater.reset();
                yield new InflaterInputStream(stored, inflater, stored.available() + 1);
            }
            case DataFileConstants.BZIP2_CODEC -> expand(CompressorStreamFactory.BZIP2, stored);
            case DataFileConstants.SNAPPY_CODEC -> new SnappyCompressorInputStream(stored, SNAPPY_WINDOW_BYTES);
            case DataFileConstants.ZSTANDARD_CODEC -> expand(CompressorStreamFactory.ZSTANDARD, stored);
            default ->
                throw new BadInputException(
                        "its codec is " + codec() + ", not null, deflate, bzip2, snappy or zstandard");
        };
    }

    private static InputStream expand(String format, InputStream stored) throws IOException {
        return CompressorStreamFactory.getSingleton().createCompressorInputStream(format, stored);
    }

    private String headerText() throws IOException {
        byte[] text = new byte[size()];
        in.readFixed(text);
        return new String(text, UTF_8);
    }

    private int size() throws IOException {
        long size = in.readLong();
        if (size < 0 || size > MAX_BLOCK_BYTES) {
            throw new BadInputException("a block claims " + size + " bytes, outside 0 to " + MAX_BLOCK_BYTES);
        }
        return (int) size;
    }
}
