package io.heapflux.readers.v8;

import io.heapflux.schemas.events.GcCollection;
import io.heapflux.schemas.events.Origin;

/** A collection, with where and when it ended. */
record Collected(String isolate, long uptimeNs, GcCollection gc, Origin origin) {}
