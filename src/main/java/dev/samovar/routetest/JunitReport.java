package dev.samovar.routetest;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Outcomes in the XML that build servers read, with a suite for each file. */
public final class JunitReport {
    private JunitReport() {}

    public static void write(List<Outcome> outcomes, Path file) {
        try {
            StringWriter text = new StringWriter();
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            start("testsuites", outcomes, xml);
            for (List<Outcome> suite : outcomes.stream()
                    .collect(Collectors.groupingBy(Outcome::file, LinkedHashMap::new, Collectors.toList()))
                    .values()) {
                start("testsuite", suite, xml);
                xml.writeAttribute("name", legal(suite.get(0).file()));
                for (Outcome outcome : suite) {
                    write(outcome, xml);
                }
                xml.writeEndElement();
            }
            xml.writeEndDocument();
            xml.close();
            Files.createDirectories(file.toAbsolutePath().getParent());
            Files.writeString(file, text + "\n");
        } catch (IOException e) {
            throw Failure.cannot("write " + file, e);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void start(String element, List<Outcome> outcomes, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        xml.writeAttribute("tests", String.valueOf(outcomes.size()));
        xml.writeAttribute("failures", String.valueOf(Outcome.Verdict.FAILED.countIn(outcomes)));
        xml.writeAttribute("errors", String.valueOf(Outcome.Verdict.BROKEN.countIn(outcomes)));
    }

    private static void write(Outcome outcome, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", legal(outcome.file()));
        xml.writeAttribute("name", legal(outcome.name()));
        xml.writeAttribute(
                "time", BigDecimal.valueOf(outcome.took().toMillis(), 3).toPlainString());
        if (outcome.verdict() != Outcome.Verdict.PASSED) {
            xml.writeStartElement(outcome.verdict() == Outcome.Verdict.FAILED ? "failure" : "error");
            xml.writeAttribute(
                    "message", legal(outcome.message().lines().findFirst().orElse("")));
            xml.writeCharacters(legal(outcome.message()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    /** XML has no spelling for most control characters. */
    private static String legal(String text) {
        return text.lines()
                .map(Words::printable)
                .collect(Collectors.joining("\n"))
                .replaceAll("[\\uFFFE\\uFFFF]", "?");
    }
}
