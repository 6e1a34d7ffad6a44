package dev.samovar.format.xml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are large enough to be cut. One with a DOCTYPE never is, so it shows what must come out. */
class PiecesTest {
    private static final int RECORDS = 12_000;
    private static final String DECLARATION = "<?xml version='1.0' encoding='UTF-8'?>";

    private TestProject project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    private static String records(int count) {
        StringBuilder text = new StringBuilder();
        for (int id = 1; id <= count; id++) {
            text.append("<书 id='")
                    .append(id)
                    .append("' note=\"a>b/>\">")
                    .append("<m:title><![CDATA[</书><书>]]></m:title><!--></书><书>--><?pi </书> ?><empty/>")
                    .append(id % 5000 == 0 ? "<late" + id + ">x</late" + id + ">" : "")
                    .append(id % 3 == 0 ? "</书>\r\n" : "</书>\n");
        }
        return text.toString();
    }

    private static String shop(String content) {
        return "<shop xmlns:m='urn:m'\n city='Köln'>\n" + content + "</shop>";
    }

    private TestProject.Outcome read(String document, String options) {
        return project.write("in.xml", document)
                .run("from: {xml: in.xml, origin: {line: line}" + options + "}\nto: {csv: out.csv}");
    }

    private void assertReadsAsAWhole(String root, String options) {
        read(DECLARATION + "<!DOCTYPE shop>" + root, options).succeeded();
        String whole = project.read("out.csv");
        read(DECLARATION + root, options).succeeded();
        assertThat(project.read("out.csv").lines())
                .hasSizeGreaterThan(RECORDS)
                .containsExactlyElementsOf(whole.lines().toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", path: 书", ", path: /shop/书, fields: {id: '@id', city: ../@city, title: title}"})
    void givesTheRowsAndLinesOfTheWhole(String options) {
        assertReadsAsAWhole(shop(records(RECORDS)), options);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/shop/shelf/书", "//书"})
    void keepsWhatTheRecordsLieWithin(String path) {
        String shelves =
                "<shelf n='1'>" + records(RECORDS) + "</shelf><shelf n='2'/><shelf n='3'>" + records(5000) + "</shelf>";
        assertReadsAsAWhole(shop(shelves), ", path: " + path + ", fields: {id: '@id', shelf: ../@n}");
    }

    @Test
    void namesTheLineOfALateFault() {
        read(shop(records(RECORDS) + "<书></wrong>"), "").failed(1, "in.xml:" + (RECORDS + 3), "not valid XML");
        read(shop(records(RECORDS)).replace("</shop>", ""), "").failed(1, "cut off");
    }

    @Test
    void noticesASecondListAtTheEnd() {
        read(shop(records(RECORDS) + "<cd n='1'/><cd n='2'/>"), "").failed(1, "unclear which are the records");
    }

    @Test
    void refusesAPathThatMatchesInNoPiece() {
        read(shop(records(RECORDS)), ", path: /shop/book, fields: {id: '@id'}").failed(1, "matches nothing");
    }
}
