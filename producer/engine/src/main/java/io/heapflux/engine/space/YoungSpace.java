package io.heapflux.engine.space;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Memory;

/**
 * Two semispaces. Mutators allocate in the active one, and a collection copies its survivors to the other.
 *
 * <p>Survivors are copied before anything new is allocated, so an object's age needs no header bits: what lies below
 * the waterline has survived once.
 */
public final class YoungSpace implements Space {
    private SemiSpace active;
    private SemiSpace reserve;
    private int capacityRegions;
    private int waterline;
    private long usedBytes;

    public YoungSpace(Memory memory, long capacityBytes) {
        active = new SemiSpace(memory, Address.FIRST_YOUNG_REGION);
        reserve = new SemiSpace(memory, Address.FIRST_YOUNG_REGION + Address.SEMISPACE_REGIONS);
        resize(capacityBytes);
    }

    @Override
    public String name() {
        return "SemiSpace";
    }

    /** A thread-local heap counts in full until it is retired. */
    @Override
    public long usedBytes() {
        return usedBytes;
    }

    /** The active semispace alone, as Ark counts it. */
    @Override
    public long committedBytes() {
        return (long) Math.max(capacityRegions, active.regionsInUse()) * Address.REGION_BYTES;
    }

    public int capacityRegions() {
        return capacityRegions;
    }

    public long capacityBytes() {
        return (long) capacityRegions * Address.REGION_BYTES;
    }

    public SemiSpace active() {
        return active;
    }

    public SemiSpace reserve() {
        return reserve;
    }

    public boolean hasSurvivedOnce(int address) {
        return address < waterline;
    }

    /** Makes the reserve, which now holds the survivors, the active semispace. */
    public void flip(long survivorBytes) {
        SemiSpace emptied = active;
        active = reserve;
        reserve = emptied;
        reserve.reset();
        waterline = active.top();
        usedBytes = survivorBytes;
    }

    public void resize(long capacityBytes) {
        capacityRegions = (int) (capacityBytes / Address.REGION_BYTES);
        active.trim(capacityRegions);
        reserve.trim(capacityRegions);
    }

    int allocate(int words) {
        if (active.regionsInUse() > capacityRegions) {
            // Survivors overflowed the capacity. Filling their last region would let the heap creep past its maximum.
            return Address.NULL;
        }
        int address = active.allocate(words, capacityRegions);
        if (address != Address.NULL) {
            addUsed(Address.bytes(words));
        }
        return address;
    }

    void addUsed(long bytes) {
        usedBytes += bytes;
    }
}
