package io.heapflux.engine;

import io.heapflux.engine.gc.HandleStack;
import io.heapflux.engine.gc.Spaces;
import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Layout;
import io.heapflux.engine.memory.Memory;
import io.heapflux.engine.memory.Payload;
import io.heapflux.engine.memory.RememberedSet;
import io.heapflux.engine.space.ThreadLocalHeap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's access to a heap. Only the thread that attached may call it.
 *
 * <p>Objects move, so they are named by <em>handles</em>: longs, which cost the host no allocation. A handle keeps its
 * object alive until the scope in which it was made is closed. Two handles may name one object; see {@link #isSame}.
 *
 * <p>Misuse throws and changes nothing: {@link IllegalArgumentException} for a stale or null handle, {@link
 * IndexOutOfBoundsException} for a bad index or offset, and {@link IllegalStateException} after closing or on another
 * thread.
 */
public final class Mutator implements AutoCloseable {
    /** The handle of no object, which a new object has in each reference slot. */
    public static final long NULL = 0;

    private final Heap heap;
    private final World world;
    private final Memory memory;
    private final RememberedSet remembered;
    private final ThreadLocalHeap tlh;
    private final HandleStack handles = new HandleStack();

    /** Null once closed, so that one comparison finds both the wrong thread and a use after closing. */
    private @Nullable Thread owner = Thread.currentThread();

    Mutator(Heap heap, World world, Spaces spaces) {
        this.heap = heap;
        this.world = world;
        this.memory = spaces.memory();
        this.remembered = spaces.remembered();
        this.tlh = new ThreadLocalHeap(memory, spaces.young());
    }

    /**
     * Allocates an object with null references and a zeroed payload, collecting first if need be. It takes 8 bytes, 4
     * for each reference, and its payload, rounded up to 8.
     *
     * @throws HeapExhaustedException if no collection makes room
     */
    public long allocate(int references, int payloadBytes) {
        requireOwner();
        if (((references | payloadBytes) & ~Layout.MAX_LENGTH) != 0) {
            throw badShape(references, payloadBytes);
        }
        int words = Layout.sizeWords(references, payloadBytes);
        int address = tlh.allocate(words);
        if (address == Address.NULL) {
            address = heap.allocateSlowly(tlh, words);
        }
        Layout.writeHeader(memory.words(address), Address.offset(address), references, payloadBytes);
        return handles.push(address);
    }

    /** Returns a new handle to what the slot refers to, or {@link #NULL}. */
    public long getReference(long object, int index) {
        int address = addressOf(object);
        int[] words = memory.words(address);
        return handles.push(words[slot(words, address, index)]);
    }

    /** The value may be {@link #NULL}. */
    public void setReference(long object, int index, long value) {
        int address = addressOf(object);
        int referent = handles.resolve(value);
        int[] words = memory.words(address);
        int slot = slot(words, address, index);
        words[slot] = referent;
        if (Address.isOld(address) && Address.isYoung(referent)) {
            remembered.add(memory.region(address), slot);
        }
    }

    public int referenceCount(long object) {
        int address = addressOf(object);
        return Layout.references(memory.words(address), Address.offset(address));
    }

    public int payloadBytes(long object) {
        int address = addressOf(object);
        return Layout.payloadBytes(memory.words(address), Address.offset(address));
    }

    /** The offset counts bytes of the payload. For an int or a long it must be a multiple of 4. */
    public int getInt(long object, int offset) {
        int address = addressOf(object);
        return Payload.getInt(memory.words(address), Address.offset(address), offset);
    }

    public void setInt(long object, int offset, int value) {
        int address = addressOf(object);
        Payload.setInt(memory.words(address), Address.offset(address), offset, value);
    }

    public long getLong(long object, int offset) {
        int address = addressOf(object);
        return Payload.getLong(memory.words(address), Address.offset(address), offset);
    }

    public void setLong(long object, int offset, long value) {
        int address = addressOf(object);
        Payload.setLong(memory.words(address), Address.offset(address), offset, value);
    }

    /** Fills the array from the payload, starting at any offset. */
    public void getBytes(long object, int offset, byte[] target) {
        int address = addressOf(object);
        Payload.read(memory.words(address), Address.offset(address), offset, target);
    }

    public void setBytes(long object, int offset, byte[] source) {
        int address = addressOf(object);
        Payload.write(memory.words(address), Address.offset(address), offset, source);
    }

    /** Whether both handles name one object, or both are {@link #NULL}. */
    public boolean isSame(long first, long second) {
        requireOwner();
        return handles.resolve(first) == handles.resolve(second);
    }

    /** Opens a scope for the handles that are made from now on. Scopes nest. */
    public int openScope() {
        requireOwner();
        return handles.size();
    }

    /** Makes the handles of this scope, and of those within it, stale. */
    public void closeScope(int scope) {
        requireOwner();
        handles.truncate(scope);
    }

    /** Closes a scope, and returns a handle in the enclosing one to the result's object. */
    public long closeScope(int scope, long result) {
        requireOwner();
        int address = handles.resolve(result);
        handles.truncate(scope);
        return handles.push(address);
    }

    /** Keeps an object alive beyond its scope and this mutator. */
    public Root newRoot(long object) {
        return world.newRoot(addressOf(object));
    }

    /** Returns a new handle to a root's object. */
    public long open(Root root) {
        requireOwner();
        return handles.push(world.addressOf(root));
    }

    /** Runs a collection now, on this thread. */
    public void collect(GcType type, GcReason reason) {
        requireOwner();
        heap.collect(type, reason);
    }

    /** Detaches the thread and drops all its handles. Closing again does nothing. */
    @Override
    public void close() {
        if (owner != null) {
            requireOwner();
            heap.detach(this);
        }
    }

    ThreadLocalHeap tlh() {
        return tlh;
    }

    HandleStack handles() {
        return handles;
    }

    void disown() {
        owner = null;
    }

    boolean isHeldByAnotherLiveThread() {
        return owner != null && !owner.equals(Thread.currentThread()) && owner.isAlive();
    }

    private int addressOf(long object) {
        requireOwner();
        int address = handles.resolve(object);
        if (address == Address.NULL) {
            throw new IllegalArgumentException("The null handle names no object");
        }
        return address;
    }

    private static int slot(int[] words, int address, int index) {
        int at = Address.offset(address);
        return Layout.firstSlot(at) + Objects.checkIndex(index, Layout.references(words, at));
    }

    @SuppressWarnings("ReferenceEquality") // Threads are equal only if identical, and this is on every fast path.
    private void requireOwner() {
        if (owner != Thread.currentThread()) {
            throw notOwner();
        }
    }

    // Messages are built apart from the fast paths, which must stay small enough to be inlined.
    private IllegalStateException notOwner() {
        Thread thread = owner;
        return new IllegalStateException(
                thread == null
                        ? "The mutator or its heap is closed"
                        : "The mutator belongs to thread " + thread.getName());
    }

    private static IllegalArgumentException badShape(int references, int payloadBytes) {
        return new IllegalArgumentException("An object has 0 to " + Layout.MAX_LENGTH + " references and as many"
                + " payload bytes, not " + references + " and " + payloadBytes);
    }
}
