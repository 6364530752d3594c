package io.heapflux.readers;

import io.heapflux.readers.source.Archives;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Names the formats that people may try and that have no reader, so that the refusal can say what it was given. */
final class OtherFormats {
    private OtherFormats() {}

    static @Nullable String ofFirstBytes(byte[] first) {
        String text = new String(first, StandardCharsets.ISO_8859_1);
        if (text.startsWith("JAVA PROFILE ")) {
            return "a heap dump";
        } else if (Archives.isTar(first) || text.startsWith("PK\3\4") || text.startsWith("\u001f\u008b")) {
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
}
