package io.heapflux.readers;

import io.heapflux.readers.android.AndroidDialect;
import io.heapflux.readers.ark.ArkDialect;
import io.heapflux.readers.graal.GraalDialect;
import io.heapflux.readers.hotspot.UnifiedDialect;
import io.heapflux.readers.legacy.LegacyDialect;
import io.heapflux.readers.openj9.VerboseGcDialect;
import io.heapflux.readers.text.Dialect;
import io.heapflux.readers.text.Line;
import io.heapflux.readers.v8.V8Dialect;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text formats that are read. */
final class Dialects {
    private static final List<Dialect> ALL = List.of(
            new ArkDialect(),
            new GraalDialect(),
            new UnifiedDialect(),
            new LegacyDialect(),
            new VerboseGcDialect(),
            new AndroidDialect(),
            new V8Dialect());

    private Dialects() {}

    static boolean isGcLine(Line line) {
        return of(line) != null;
    }

    static @Nullable Dialect of(Line line) {
        for (Dialect dialect : ALL) {
            if (dialect.recognises(line)) {
                return dialect;
            }
        }
        return null;
    }
}
