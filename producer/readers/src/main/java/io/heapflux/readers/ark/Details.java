package io.heapflux.readers.ark;

import io.heapflux.readers.text.Line;
import io.heapflux.readers.text.TextCache;
import io.heapflux.schemas.events.Generation;
import io.heapflux.schemas.events.Phase;
import io.heapflux.schemas.events.Space;
import io.heapflux.schemas.events.Usage;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the lines below a headline into its block. */
final class Details {
    enum Outcome {
        READ,
        LAST,
        DAMAGED,
        OTHER
    }

    private static final int MAX_PARTS = 64;
    private static final int MAX_LABEL_BYTES = 48;
    private static final int ACTIVE = 1;
    private static final Pattern ONE_WORD = Pattern.compile("[A-Z][A-Za-z]*");

    /** Labels that differ from the names that Ark's source, and so the heap engine, has for these things. */
    private static final Map<String, String> NAMES = Map.of(
            "ConcurrentMark pause",
            "ConcurrentMark",
            "WaitConcurrentMarkFinish",
            Block.WAIT,
            "ActiveSemiSpace",
            Block.SEMISPACE);

    /** The text before a line's first colon. The name is that of a phase or space, if it can be one. */
    private record Label(String text, @Nullable String name, boolean space) {
        static Label parse(String text) {
            boolean space = text.endsWith(" used");
            String word = space ? text.substring(0, text.indexOf(' ')) : text;
            String name = NAMES.getOrDefault(word, word);
            return new Label(text, ONE_WORD.matcher(name).matches() ? name : null, space);
        }
    }

    private final ArkNumbers numbers;
    private final TextCache<String> texts;
    private final TextCache<Label> labels = new TextCache<>(Label::parse);

    Details(ArkNumbers numbers, TextCache<String> texts) {
        this.numbers = numbers;
        this.texts = texts;
    }

    Outcome read(Line line, int from, Block block) {
        if (line.has(from, "/***")) {
            boolean own = line.indexOf("GC Duration", from) > 0 || line.indexOf("GC Memory", from) > 0;
            return own ? Outcome.READ : Outcome.LAST;
        }
        int colon = line.indexOf(':', from);
        if (colon < 0 || colon - from > MAX_LABEL_BYTES) {
            return Outcome.OTHER;
        }
        numbers.takeDamage();
        Outcome outcome = read(line, labels.get(line, from, colon), colon + 1, block);
        return numbers.takeDamage() && outcome != Outcome.OTHER ? Outcome.DAMAGED : outcome;
    }

    private Outcome read(Line line, Label label, int value, Block block) {
        switch (label.text()) {
            case "IsInBackground" -> readState(line, value, block);
            case "Anno memory usage size" -> block.nativeMemory().setRegionAfterBytes(numbers.size(line, value));
            case "Native memory usage size" -> block.nativeMemory().setRuntimeAfterBytes(numbers.size(line, value));
            case "NativeBindingSize" -> block.nativeMemory().setBindingAfterBytes(numbers.size(line, value));
            case "NativeLimitSize", "NativeLimitGC" ->
                block.nativeMemory().setLimitAfterBytes(numbers.size(line, value));
            case "NativeLimitCM" -> block.nativeMemory().setMarkLimitAfterBytes(numbers.size(line, value));
            case "ArrayBufferNativeSize" -> block.nativeMemory().setArrayBufferAfterBytes(numbers.size(line, value));
            case "ChunkNativeSize" -> block.nativeMemory().setChunkAfterBytes(numbers.size(line, value));
            case "Young copied rate" -> block.copiedRate = numbers.number(line, value);
            case "Young promoted rate" -> block.promotedRate = numbers.number(line, value);
            case "Young survival rate", "Heap alive rate" -> {
                return Outcome.LAST;
            }
            default -> {
                return label.name() == null ? Outcome.OTHER : readPart(line, label.name(), label.space(), value, block);
            }
        }
        return Outcome.READ;
    }

    /** Ark prints every phase that it has, so those that took no time are left out. */
    private Outcome readPart(Line line, String name, boolean space, int value, Block block) {
        if (space) {
            Long used = numbers.size(line, value);
            Long committed = numbers.size(line, Math.max(value, line.indexOf(':', value) + 1));
            if (!name.equals("AllSpaces") && block.spaces.size() < MAX_PARTS) {
                block.spaces.add(new Space(name, generation(name), new Usage(null, used, null, committed)));
            }
            return Outcome.READ;
        }
        Long nanos = numbers.nanos(line, value);
        if (!line.has(line.skipSpaces(numbers.next()), "ms") || !block.spaces.isEmpty()) {
            return Outcome.OTHER;
        }
        if (nanos != null && nanos > 0 && !name.equals("TotalGC") && block.phases.size() < MAX_PARTS) {
            block.phases.add(new Phase(name, nanos));
        }
        return Outcome.READ;
    }

    private static Generation generation(String space) {
        return space.equals(Block.SEMISPACE)
                ? Generation.young
                : space.endsWith("OldSpace") ? Generation.old : Generation.other;
    }

    private void readState(Line line, int value, Block block) {
        boolean startingUp = isActive(line, "StartupStatus: ", value) || isActive(line, "OnStartupEvent: ", value);
        block.stateKnown = true;
        block.state.setBackground(numbers.number(line, value) == ACTIVE);
        block.state.setStartingUp(startingUp);
        block.state.setSensitive(startingUp || isActive(line, "SensitiveStatus: ", value));
        int label = line.indexOf("BundleName: ", value);
        int name = label + "BundleName: ".length();
        int end = label < 0 ? -1 : line.indexOf(';', name);
        block.bundle = end > name ? texts.get(line, name, end) : null;
    }

    /** Other values stand for the times before and after. */
    private boolean isActive(Line line, String label, int from) {
        int index = line.indexOf(label, from);
        return index >= 0 && numbers.number(line, index + label.length()) == ACTIVE;
    }
}
