package io.heapflux.readers;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Names the formats that people may try and that have no reader, so that the refusal can say what it was given. */
final class OtherFormats {
    private static final int TAR_MAGIC_OFFSET = 257;

    private OtherFormats() {}

    static @Nullable String ofFirstBytes(byte[] first) {
        String text = new String(first, StandardCharsets.ISO_8859_1);
        if (text.startsWith("FLR\0")) {
            return "a JFR recording";
        } else if (text.startsWith("JAVA PROFILE ")) {
            return "a heap dump";
        } else if (text.startsWith("ustar", TAR_MAGIC_OFFSET)) {
            return "a tar archive";
        } else if (text.startsWith("PK\3\4") || text.startsWith("\u001f\u008b")) {
            return "an archive inside an archive";
        } else if (text.startsWith("BZh") && text.startsWith("1AY&SY", 4)) {
            return "compressed with bzip2";
        } else if (text.startsWith("\u00fd7zXZ")) {
            return "compressed with xz";
        } else if (text.startsWith("(\u00b5/\u00fd")) {
            return "compressed with zstd";
        }
        return null;
    }

    static @Nullable String ofLine(String line) {
        if (line.contains("<verbosegc") || line.contains("<exclusive-start") || line.contains("<af type=")) {
            return "an OpenJ9 verbosegc log";
        } else if (line.contains("[GC ") || line.contains("[Full GC") || line.contains("[Pause Init Mark")) {
            return "a GC log of JDK 8 or older";
        } else if (line.contains(" GC freed ") || line.contains("Dumping cumulative Gc timings")) {
            return "an Android log";
        } else if (line.contains("[gc]") && line.contains(") MB, ")) {
            return "an Ark log";
        } else if (line.contains(" ms: Scavenge") || line.contains(" ms: Mark-") || line.contains(" ms: pause=")) {
            return "a V8 GC trace";
        }
        return null;
    }
}
