package io.heapflux.engine.gc;

import org.jspecify.annotations.Nullable;

/** The timed parts of a collection, in the order in which events list them. A part's time also counts for its parent. */
public enum GcPhase {
    TOTAL("TotalGC", null),
    SUSPEND_ALL("SuspendAll", null),
    INITIALIZE("Initialize", null),
    MARK("Mark", null),
    MARK_ROOTS("MarkRoots", MARK),
    CONCURRENT_MARK("ConcurrentMark", null),
    BACKGROUND_MARK("BackgroundMark", MARK),
    WAIT_FOR_MARKING("WaitConcurrentMarkFinished", null),
    REMARK("ReMark", MARK),
    LOCAL_TO_SHARED("ProcessSharedGCRSetWorkList", MARK),
    SWEEP("Sweep", null),
    CLEAR_NATIVE("ClearNativeObject", null),
    EVACUATE("Evacuate", null),
    UPDATE_REFERENCE("UpdateReference", EVACUATE),
    // The spelling is Ark's, which scripts match.
    UPDATE_WEAK("UpdateWeekRef", EVACUATE),
    UPDATE_ROOT("UpdateRoot", EVACUATE),
    EVACUATE_SPACE("EvacuateSpace", EVACUATE),
    FINALIZE_NATIVE("InvokeNativeFinalizeCallbacks", null),
    FINISH("Finish", null),
    RESUME_ALL("ResumeAll", null);

    final String arkName;
    final @Nullable GcPhase parent;

    GcPhase(String arkName, @Nullable GcPhase parent) {
        this.arkName = arkName;
        this.parent = parent;
    }
}
