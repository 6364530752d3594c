package io.heapflux.readers.openj9;

import static io.heapflux.readers.text.Numbers.BAD;

import io.heapflux.schemas.wire.EventLimits;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The three facts that are taken from the latest header. */
final class Header {
    private static final Pattern POLICY = Pattern.compile("-Xgcpolicy:(\\w+)");
    private static final Pattern HEX = Pattern.compile("0x(\\p{XDigit}{1,15})");

    @Nullable
    String version;

    @Nullable
    String policy;

    long maxHeapBytes = BAD;

    void read(Tag tag) {
        if (tag.element == Element.VERBOSEGC) {
            version = tag.has(Attribute.VERSION) ? tag.text(Attribute.VERSION) : null;
        } else if (tag.text(Attribute.NAME).equals("gcPolicy")) {
            Matcher match = POLICY.matcher(tag.text(Attribute.VALUE));
            policy = match.find() ? match.group(1) : null;
        } else if (tag.text(Attribute.NAME).equals("maxHeapSize")) {
            Matcher match = HEX.matcher(tag.text(Attribute.VALUE));
            long bytes = match.matches() ? Long.parseLong(match.group(1), 16) : BAD;
            maxHeapBytes = bytes <= EventLimits.MAX_BYTES ? bytes : BAD;
        }
    }
}
