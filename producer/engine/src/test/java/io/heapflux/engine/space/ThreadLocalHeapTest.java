package io.heapflux.engine.space;

import static org.assertj.core.api.Assertions.assertThat;

import io.heapflux.engine.memory.Address;
import io.heapflux.engine.memory.Memory;
import io.heapflux.schemas.events.Allocation;
import io.heapflux.schemas.stats.AllocationCounters;
import org.junit.jupiter.api.Test;

class ThreadLocalHeapTest {
    private final Memory memory = Memory.local(0, null);
    private final YoungSpace young = new YoungSpace(memory, 16 << 20);
    private final ThreadLocalHeap tlh = new ThreadLocalHeap(memory, young);

    @Test
    void eachRefreshAsksFor4096BytesMoreAndACollectionHalvesThat() {
        allocate(1024, 1024, 1024);
        assertThat(flush())
                .extracting("tlhFreshCount", "tlhFreshBytes", "tlhRequestedBytes", "tlhDiscardedBytes")
                .containsExactly(2L, 2048L + 6144, 2048L + 6144, 5120L);

        allocate(8);
        assertThat(flush().getTlhFreshBytes()).as("half of 10240, rounded up").isEqualTo(6144);
    }

    @Test
    void anObjectAboveHalfTheRefreshSizeIsAllocatedOutsideAndTheTlhIsKept() {
        allocate(8, 3080, 8);

        assertThat(flush())
                .extracting("tlhFreshCount", "tlhUsedBytes", "directCount", "directBytes", "allocatedBytes")
                .containsExactly(1L, 16L, 1L, 3080L, 3096L);
    }

    @Test
    void aLargeRemainderIsAbandonedAndLaterReused() {
        allocate(1024, 3072, 3072, 512);

        assertThat(flush())
                .extracting(
                        "tlhMaxAbandonedListLength",
                        "tlhReusedCount",
                        "tlhReusedBytes",
                        "tlhDiscardedBytes",
                        "allocatedBytes")
                .containsExactly(1L, 1L, 1024L, 512L, 7680L);
        assertThat(young.usedBytes()).isEqualTo(7680);
    }

    @Test
    void noTlhIsLargerThanTheMaximum() {
        long largest = 0;
        for (int count = 0; count < 8192; count++) {
            allocate(1024);
            largest = Math.max(largest, tlh.unusedBytes() + 1024);
        }

        assertThat(largest).isEqualTo(131_072);
    }

    private void allocate(int... sizes) {
        for (int bytes : sizes) {
            if (tlh.hasRoom(bytes / 4)) {
                tlh.take(bytes / 4);
            } else {
                assertThat(tlh.refreshAndAllocate(bytes / 4)).isNotEqualTo(Address.NULL);
            }
        }
    }

    private Allocation flush() {
        AllocationCounters counters = new AllocationCounters();
        tlh.flush(counters);
        return counters.toRecord();
    }
}
