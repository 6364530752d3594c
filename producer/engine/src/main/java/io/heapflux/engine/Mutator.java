package io.heapflux.engine;

import io.heapflux.engine.gc.Spaces;
import io.heapflux.engine.gc.WriteBarrier;
import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Layout;
import io.heapflux.engine.memory.Payload;
import io.heapflux.engine.space.ThreadLocalHeap;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thread's access to a heap. Only the thread that attached may call it.
 *
 * <p>Objects move, so they are named by <em>handles</em>: longs, which cost the host no allocation. A handle keeps its
 * object alive until the scope in which it was made is closed. Two handles may name one object; see {@link #isSame}.
 *
 * <p>A collection waits until every attached thread is at a <em>safepoint</em>: a call that allocates or closes a scope,
 * {@link #safepoint}, or any method of a heap. So a thread must {@link #park} before it blocks.
 *
 * <p>Misuse throws and changes nothing: {@link IllegalArgumentException} for a stale or null handle, {@link
 * IndexOutOfBoundsException} for a bad index or offset, and {@link IllegalStateException} after closing, while parked or
 * on another thread.
 */
public final class Mutator extends HandleStack implements AutoCloseable {
    /** The handle of no object, which a new object has in each reference slot. */
    public static final long NULL = 0;

    private static final long MAX_BINDING_BYTES = 1L << 40;

    private final Heap heap;
    private final HostThread host = HostThread.current();
    private final int[][] regions;
    private final ThreadLocalHeap tlh;
    private final WriteBarrier barrier;
    private volatile boolean closed;

    /** Null while the mutator cannot be used, so that one comparison finds that and the wrong thread. */
    private @Nullable Thread owner;

    /** The owner, but null also while a collection waits, so that the same comparison is the safepoint's poll. */
    private volatile @Nullable Thread runner;

    Mutator(Heap heap, Spaces spaces) {
        this.heap = heap;
        this.regions = spaces.memory().table();
        this.tlh = new ThreadLocalHeap(spaces.memory(), spaces.young());
        this.barrier = new WriteBarrier(spaces);
    }

    /**
     * Allocates an object with null references and a zeroed payload, collecting first if need be. It takes 8 bytes, 4
     * for each reference, and its payload, rounded up to 8.
     *
     * @throws HeapExhaustedException if no collection makes room
     */
    public long allocate(int references, int payloadBytes) {
        beginAllocation(references, payloadBytes);
        int size = Layout.sizeWords(references, payloadBytes);
        if (!tlh.hasRoom(size)) {
            return heap.allocateSlowly(this, references, payloadBytes, true);
        }
        int address = tlh.take(size);
        int at = Address.offset(address);
        Layout.writeHeader(tlh.array(), at, references, payloadBytes);
        tlh.clear(at, Layout.HEADER_WORDS, size);
        return pushObject(address);
    }

    /**
     * Allocates an object whose first references are the handles of a scope, in the order in which they were made, and
     * closes that scope. It is the quick way to build an object from operands. {@link #NULL} is in no scope.
     *
     * @throws IndexOutOfBoundsException if the scope has more handles than the object has references
     */
    public long construct(int scope, int references, int payloadBytes) {
        beginAllocation(references, payloadBytes);
        int operands = countFrom(scope);
        int size = Layout.sizeWords(references, payloadBytes);
        if (operands > references || !tlh.hasRoom(size)) {
            return constructSlowly(scope, references, payloadBytes);
        }
        int address = tlh.take(size);
        int[] words = tlh.array();
        int at = Address.offset(address);
        Layout.writeHeader(words, at, references, payloadBytes);
        copyFrom(scope, operands, words, Layout.firstSlot(at));
        if (Layout.HEADER_WORDS + operands < size) {
            tlh.clear(at, Layout.HEADER_WORDS + operands, size);
        }
        return replaceFrom(scope, address);
    }

    /** Allocates an object that is born old and never moves, which suits what is known to live long. */
    public long allocateNonMovable(int references, int payloadBytes) {
        beginAllocation(references, payloadBytes);
        return heap.allocateSlowly(this, references, payloadBytes, false);
    }

    /** Allocates in the shared heap. The object can refer only to shared objects. */
    public long allocateShared(int references, int payloadBytes) {
        beginAllocation(references, payloadBytes);
        return heap.allocateShared(this, references, payloadBytes, true);
    }

    public long allocateSharedNonMovable(int references, int payloadBytes) {
        beginAllocation(references, payloadBytes);
        return heap.allocateShared(this, references, payloadBytes, false);
    }

    /** Whether a slot refers to nothing. It makes no handle. */
    public boolean isNull(long object, int index) {
        int address = addressOf(object);
        int[] words = words(address);
        return words[Layout.slot(words, address, index)] == Address.NULL;
    }

    /** Returns a new handle to what the slot refers to, or {@link #NULL}. */
    public long getReference(long object, int index) {
        int address = addressOf(object);
        int[] words = words(address);
        return push(words[Layout.slot(words, address, index)]);
    }

    /** The value may be {@link #NULL}. */
    public void setReference(long object, int index, long value) {
        int address = addressOf(object);
        store(address, index, resolveNullable(value));
    }

    public int referenceCount(long object) {
        int address = addressOf(object);
        return Layout.references(words(address), Address.offset(address));
    }

    public int payloadBytes(long object) {
        int address = addressOf(object);
        return Layout.payloadBytes(words(address), Address.offset(address));
    }

    /** The offset counts bytes of the payload. For an int or a long it must be a multiple of 4. */
    public int getInt(long object, int offset) {
        int address = addressOf(object);
        return Payload.getInt(words(address), Address.offset(address), offset);
    }

    public void setInt(long object, int offset, int value) {
        int address = addressOf(object);
        Payload.setInt(words(address), Address.offset(address), offset, value);
    }

    public long getLong(long object, int offset) {
        int address = addressOf(object);
        return Payload.getLong(words(address), Address.offset(address), offset);
    }

    public void setLong(long object, int offset, long value) {
        int address = addressOf(object);
        Payload.setLong(words(address), Address.offset(address), offset, value);
    }

    /** Fills the array from the payload, starting at any offset. */
    public void getBytes(long object, int offset, byte[] target) {
        int address = addressOf(object);
        Payload.read(words(address), Address.offset(address), offset, target);
    }

    public void setBytes(long object, int offset, byte[] source) {
        int address = addressOf(object);
        Payload.write(words(address), Address.offset(address), offset, source);
    }

    /** Whether both handles name one object, or both are {@link #NULL}. */
    public boolean isSame(long first, long second) {
        requireOwner();
        return resolveNullable(first) == resolveNullable(second);
    }

    /** Opens a scope for the handles that are made from now on. Scopes nest. */
    public int openScope() {
        requireOwner();
        return nextIndex();
    }

    /** Makes the handles of this scope, and of those within it, stale. */
    public void closeScope(int scope) {
        safepoint();
        truncate(scope);
    }

    /** Closes a scope, and returns a handle in the enclosing one to the result's object. */
    public long closeScope(int scope, long result) {
        safepoint();
        int address = resolveNullable(result);
        truncate(scope);
        return push(address);
    }

    /** Keeps an object alive beyond its scope and this mutator. */
    public Root newRoot(long object) {
        int address = addressOf(object);
        return new Root(heap.globalsFor(address), address);
    }

    /** Returns a new handle to a root's object. */
    public long open(Root root) {
        requireOwner();
        return push(heap.requireVisible(root.owner).roots().addressOf(root.cell));
    }

    public WeakRoot newWeakRoot(long object) {
        int address = addressOf(object);
        return new WeakRoot(heap.globalsFor(address), address);
    }

    /** Returns a new handle to a weak root's object, or {@link #NULL} if that has been collected. */
    public long open(WeakRoot root) {
        requireOwner();
        int address = heap.requireVisible(root.owner).weakRoots().addressOf(root.cell);
        barrier.keepAlive(address);
        return push(address);
    }

    /**
     * Says that an object keeps memory outside the heap alive, which then counts towards the native limit.
     *
     * @param finalizer runs once, in the pause that collects the object or when its heap closes. It may close roots,
     *     and otherwise has the rules of a listener.
     */
    public void bindNative(long object, long bytes, Runnable finalizer) {
        if (bytes < 0 || bytes > MAX_BINDING_BYTES) {
            throw new IllegalArgumentException("A binding has 0 bytes to 1 TB, not " + bytes + " bytes");
        }
        heap.bindNative(addressOf(object), bytes, Objects.requireNonNull(finalizer, "finalizer"));
    }

    /** Runs a collection now, on this thread and in one pause. An old or compacting one waits for a concurrent one. */
    public void collect(GcType type, GcReason reason) {
        requireOwner();
        heap.collect(type, reason);
    }

    /** Waits for the concurrent collection in progress, if any, which makes that a blocking one. */
    public void finishMarking(GcReason reason) {
        requireOwner();
        heap.finishMarking(reason);
    }

    /** Stops here if a collection is waiting. Call it in long loops that neither allocate nor close a scope. */
    @SuppressWarnings("ReferenceEquality") // Threads are equal only if identical.
    public void safepoint() {
        if (runner != Thread.currentThread()) {
            stopOrRefuse();
        }
    }

    /** Lets collections run without this thread, which cannot use any of its mutators until it calls {@link #unpark}. */
    public void park() {
        requireOwner();
        host.park();
    }

    /** Waits for the pause in progress, if any. All handles are still valid. */
    public void unpark() {
        requireOwnThread();
        host.unpark();
    }

    /** Detaches the thread and drops all its handles. Closing again does nothing. */
    @Override
    public void close() {
        if (!closed) {
            requireOwnThread();
            heap.detach(this);
        }
    }

    ThreadLocalHeap tlh() {
        return tlh;
    }

    WriteBarrier barrier() {
        return barrier;
    }

    HostThread host() {
        return host;
    }

    boolean isClosed() {
        return closed;
    }

    /** The thread is safe or has ended, so the mutator is not usable now and will not become so again. */
    void markClosed() {
        closed = true;
    }

    void setUsable(boolean usable) {
        owner = usable ? host.thread() : null;
        runner = owner;
    }

    void requestStop() {
        runner = null;
    }

    private void beginAllocation(int references, int payloadBytes) {
        safepoint();
        Layout.requireShape(references, payloadBytes);
    }

    private long constructSlowly(int scope, int references, int payloadBytes) {
        int operands = countFrom(scope);
        Objects.checkFromIndexSize(0, operands, references);
        int address = addressOf(allocate(references, payloadBytes));
        for (int index = 0; index < operands; index++) {
            store(address, index, addressAt(scope + index));
        }
        return replaceFrom(scope, address);
    }

    private void store(int address, int index, int referent) {
        int[] words = words(address);
        int slot = Layout.slot(words, address, index);
        // A thread that finds the referent through a data race must still see its header.
        VarHandle.storeStoreFence();
        if (Address.isYoung(address)) {
            words[slot] = referent;
        } else {
            barrier.store(address, words, slot, referent);
        }
    }

    private int addressOf(long object) {
        requireOwner();
        return resolve(object);
    }

    private int[] words(int address) {
        return regions[Address.region(address)];
    }

    @SuppressWarnings("ReferenceEquality") // Threads are equal only if identical, and this is on every fast path.
    private void requireOwner() {
        if (owner != Thread.currentThread()) {
            throw notOwner();
        }
    }

    private void stopOrRefuse() {
        requireOwner();
        host.stop();
        // The collection may have failed.
        requireOwner();
    }

    private void requireOwnThread() {
        if (!host.thread().equals(Thread.currentThread())) {
            throw notOwner();
        }
    }

    // Messages are built apart from the fast paths, which must stay small enough to be inlined.
    private IllegalStateException notOwner() {
        if (closed) {
            return new IllegalStateException("The mutator or its heap is closed");
        }
        return new IllegalStateException(
                host.thread().equals(Thread.currentThread())
                        ? "A mutator cannot be used while its thread is parked, or by a listener or finalizer"
                        : "The mutator belongs to thread " + host.thread().getName());
    }
}
