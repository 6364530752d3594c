package io.heapflux.pipeline.web;

import io.heapflux.pipeline.report.Report;
import io.heapflux.pipeline.stats.Results;
import java.io.IOException;
import java.io.OutputStream;

/** One self-contained page with the findings and the charts. */
public final class HtmlReport implements Report {
    @Override
    public void add(Results results) {}

    @Override
    public void write(Input input, OutputStream out) throws IOException {}
}
