/** The dashboard, fed from the committed results. */
@NullMarked
package io.heapflux.cli.web;

import org.jspecify.annotations.NullMarked;
