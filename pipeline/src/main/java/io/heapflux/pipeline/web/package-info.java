/** The figures and pages of the dashboard and the HTML report. */
@NullMarked
package io.heapflux.pipeline.web;

import org.jspecify.annotations.NullMarked;
