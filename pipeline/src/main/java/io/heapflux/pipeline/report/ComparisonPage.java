package io.heapflux.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.heapflux.pipeline.compare.Comparison;
import io.heapflux.pipeline.compare.Row;
import io.heapflux.pipeline.compare.Side;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.commons.io.IOUtils;

/** A comparison as one page without scripts. The XML writer keeps every name text. */
public final class ComparisonPage {
    private final XMLStreamWriter page;

    private ComparisonPage(XMLStreamWriter page) {
        this.page = page;
    }

    public static void write(Comparison comparison, OutputStream out) throws IOException {
        try {
            XMLStreamWriter writer = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out, "UTF-8");
            new ComparisonPage(writer).document(comparison);
            writer.flush();
        } catch (XMLStreamException e) {
            throw new IOException("cannot write the page: " + e.getMessage(), e);
        }
    }

    private void document(Comparison comparison) throws XMLStreamException, IOException {
        page.writeDTD("<!DOCTYPE html>");
        page.writeStartElement("html");
        page.writeAttribute("lang", "en");
        page.writeEmptyElement("meta");
        page.writeAttribute("charset", "utf-8");
        page.writeEmptyElement("meta");
        page.writeAttribute("name", "viewport");
        page.writeAttribute("content", "width=device-width, initial-scale=1");
        element(
                "title",
                "",
                "heapflux: " + comparison.baseline().name() + " and "
                        + comparison.candidate().name());
        page.writeStartElement("style");
        page.writeCharacters(
                IOUtils.toString(requireNonNull(ComparisonPage.class.getResource("comparison.css")), UTF_8));
        page.writeEndElement();
        element("h1", "", "GC comparison");
        side("baseline", comparison.baseline());
        side("candidate", comparison.candidate());
        for (Row row : comparison.failedGates()) {
            element("p", "failed", ComparisonText.failure(row) + ".");
        }
        page.writeStartElement("main");
        page.writeStartElement("table");
        page.writeStartElement("tr");
        for (String heading : ComparisonText.HEADINGS) {
            element("th", "", heading);
        }
        page.writeEndElement();
        for (Row row : comparison.rows()) {
            row(row);
        }
        page.writeEndElement();
        page.writeEndElement();
        for (String note : comparison.notes()) {
            element("p", "note", note);
        }
        page.writeEndDocument();
    }

    private void side(String role, Side side) throws XMLStreamException {
        page.writeStartElement("p");
        element("b", role, side.name());
        page.writeCharacters(Units.printable(" is the " + role + ": " + ComparisonText.describe(side)));
        page.writeEndElement();
    }

    private void row(Row row) throws XMLStreamException {
        page.writeStartElement("tr");
        page.writeAttribute("class", row.failsGate() ? "worse" : ComparisonText.verdict(row));
        List<String> cells = ComparisonText.cells(row);
        page.writeStartElement("td");
        page.writeCharacters(cells.get(0));
        double before = requireNonNullElse(row.baseline().value(), 0.0);
        double after = requireNonNullElse(row.candidate().value(), 0.0);
        bar("baseline", before, Math.max(before, after));
        bar("candidate", after, Math.max(before, after));
        page.writeEndElement();
        for (String cell : cells.subList(1, cells.size())) {
            element("td", "", cell);
        }
        page.writeEndElement();
    }

    private void bar(String role, double value, double largest) throws XMLStreamException {
        page.writeStartElement("i");
        page.writeAttribute("class", role);
        page.writeAttribute(
                "style", "width:" + (value <= 0 ? 0 : Math.max(1, Math.round(100 * value / largest))) + "%");
        page.writeEndElement();
    }

    private void element(String name, String cssClass, String text) throws XMLStreamException {
        page.writeStartElement(name);
        if (!cssClass.isEmpty()) {
            page.writeAttribute("class", cssClass);
        }
        page.writeCharacters(Units.printable(text));
        page.writeEndElement();
    }
}
