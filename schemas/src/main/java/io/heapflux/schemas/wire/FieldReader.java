package io.heapflux.schemas.wire;

import io.heapflux.schemas.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Reads the fields of an event, checking each against {@link EventLimits} before it allocates for it. */
final class FieldReader {
    interface Item<T> {
        T read(Decoder in) throws IOException;
    }

    private final TextCache texts = new TextCache();

    /** Reads the branch of an optional field, whose first is always null. */
    static boolean present(Decoder in) throws IOException {
        return within(in.readIndex(), 0, 1, "a union branch") == 1;
    }

    static <E> E symbol(Decoder in, E[] symbols) throws IOException {
        return symbols[(int) within(in.readEnum(), 0, symbols.length - 1, "an enum symbol")];
    }

    static long duration(Decoder in) throws IOException {
        return within(in.readLong(), 0, EventLimits.MAX_DURATION_NS, "a duration in ns");
    }

    static @Nullable Long optionalDuration(Decoder in) throws IOException {
        return present(in) ? duration(in) : null;
    }

    static long amount(Decoder in) throws IOException {
        return within(in.readLong(), 0, EventLimits.MAX_BYTES, "a size or count");
    }

    static @Nullable Long optionalAmount(Decoder in) throws IOException {
        return present(in) ? amount(in) : null;
    }

    /** Reads a difference of sizes, which can be negative. */
    static @Nullable Long optionalChange(Decoder in) throws IOException {
        return present(in) ? within(in.readLong(), -EventLimits.MAX_BYTES, EventLimits.MAX_BYTES, "a size") : null;
    }

    static @Nullable Long optionalLong(Decoder in) throws IOException {
        return present(in) ? in.readLong() : null;
    }

    static <T> List<T> array(Decoder in, Item<T> item) throws IOException {
        long block = in.readArrayStart();
        if (block == 0) {
            return List.of();
        }
        List<T> items = new ArrayList<>();
        for (; block > 0; block = in.arrayNext()) {
            within(items.size() + block, 0, EventLimits.MAX_ARRAY_LENGTH, "an array length");
            for (long i = 0; i < block; i++) {
                items.add(item.read(in));
            }
        }
        return items;
    }

    String text(Decoder in) throws IOException {
        return texts.read(in, (int) within(in.readLong(), 0, EventLimits.MAX_TEXT_BYTES, "a text length"));
    }

    @Nullable
    String optionalText(Decoder in) throws IOException {
        return present(in) ? text(in) : null;
    }

    Map<String, String> labels(Decoder in) throws IOException {
        Map<String, String> labels = new LinkedHashMap<>();
        for (long block = in.readMapStart(); block > 0; block = in.mapNext()) {
            within(labels.size() + block, 0, EventLimits.MAX_LABELS, "a label count");
            for (long i = 0; i < block; i++) {
                labels.put(text(in), text(in));
            }
        }
        return labels;
    }

    static long within(long value, long min, long max, String what) {
        if (value < min || value > max) {
            throw new BadInputException(what + " is " + value + ", outside " + min + " to " + max);
        }
        return value;
    }
}
