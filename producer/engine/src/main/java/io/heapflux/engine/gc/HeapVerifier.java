package io.heapflux.engine.gc;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.IntStack;
import io.heapflux.engine.memory.Layout;
import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.space.OldGeneration;
import io.heapflux.engine.space.SweptSpace;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks the invariants that hold just after a collection. It shares no tracing code with the collectors. */
public final class HeapVerifier {
    private final OldGeneration old;
    private final Memory memory;

    /** Null for a shared heap. */
    private final @Nullable Spaces local;

    /** The size in words of each object found, by address. */
    private final TreeMap<Integer, Integer> objects = new TreeMap<>();

    private final IntStack unscanned = new IntStack();
    private long youngBytes;
    private long oldToYoungSlots;

    private HeapVerifier(OldGeneration old, @Nullable Spaces local) {
        this.old = old;
        this.memory = old.memory();
        this.local = local;
    }

    /** Throws {@link IllegalStateException} at the first invariant that is broken. */
    public static void verify(Spaces spaces, Roots roots, Roots weak) {
        new HeapVerifier(spaces.old(), spaces).check(roots, weak);
    }

    /** The same for a shared heap, whose roots include the references from other heaps. */
    public static void verifyShared(OldGeneration shared, Roots roots, Roots weak) {
        new HeapVerifier(shared, null).check(roots, weak);
    }

    private void check(Roots roots, Roots weak) {
        for (SweptSpace space : old.spaces()) {
            long[] bytes = {0};
            space.forEachObject(address -> bytes[0] += add(address));
            requireEqual(space.usedBytes(), bytes[0], "bytes in " + space.name());
        }
        roots.update(this::checkReference);
        while (!unscanned.isEmpty()) {
            scan(unscanned.pop());
        }
        weak.forEach(address -> require(objects.containsKey(address), "is weakly held but not allocated", address));
        if (local != null) {
            requireEqual(local.young().usedBytes(), youngBytes, "young bytes");
            requireEqual(local.toYoung().size(), oldToYoungSlots, "remembered slots");
        }
        int previousEnd = 0;
        for (Map.Entry<Integer, Integer> object : objects.entrySet()) {
            require(object.getKey() >= previousEnd, "overlaps the object before it", object.getKey());
            // A huge object is longer than its region's share of the addresses.
            previousEnd = object.getKey() + Math.min(object.getValue(), Address.REGION_WORDS);
        }
    }

    private void scan(int object) {
        int[] words = memory.words(object);
        int at = Address.offset(object);
        for (int slot = Layout.firstSlot(at), end = Layout.slotsEnd(words, at); slot < end; slot++) {
            int referent = checkReference(words[slot]);
            if (local == null) {
                require(
                        referent == Address.NULL || Address.isShared(referent),
                        "refers out of the shared heap",
                        object);
            } else if (Address.isOld(object) && Address.isYoung(referent)) {
                require(
                        local.toYoung().contains(memory.region(object), slot),
                        "has a young referent not remembered",
                        object);
                oldToYoungSlots++;
            } else if (Address.isOld(object) && Address.isShared(referent)) {
                require(
                        local.toShared().contains(memory.region(object), slot),
                        "has a shared referent not remembered",
                        object);
            }
        }
    }

    private int checkReference(int address) {
        boolean ours = address != Address.NULL && Address.isShared(address) == (local == null);
        if (ours && !objects.containsKey(address)) {
            require(
                    local != null && local.young().active().contains(address),
                    "is referred to but not allocated",
                    address);
            youngBytes += add(address);
        }
        return address;
    }

    private long add(int address) {
        require(address % 2 == 0 && memory.isCommitted(address), "is misaligned or not committed", address);
        int[] words = memory.words(address);
        int at = Address.offset(address);
        int lengths = Layout.references(words, at) | Layout.payloadBytes(words, at);
        require(lengths >= 0 && lengths <= Layout.MAX_LENGTH, "has a forwarded or broken header", address);
        int size = Layout.sizeWords(words, at);
        require(at + size <= words.length, "runs past its region", address);
        require(objects.put(address, size) == null, "is allocated twice", address);
        unscanned.push(address);
        return Address.bytes(size);
    }

    private static void require(boolean holds, String fault, int address) {
        if (!holds) {
            throw new IllegalStateException("Corrupt heap: object 0x" + Integer.toHexString(address) + " " + fault);
        }
    }

    private static void requireEqual(long counted, long found, String what) {
        if (counted != found) {
            throw new IllegalStateException("Corrupt heap: counted " + counted + " " + what + " but found " + found);
        }
    }
}
