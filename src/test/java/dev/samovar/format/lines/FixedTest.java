package dev.samovar.format.lines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FixedTest {
    private static final Charset GBK = Charset.forName("GBK");
    private static final String WIDTHS = "widths: {id: 3, name: 6, amount: 5}";
    private static final String ROWS = "id,name,amount\n007,张三,1.50\n8,Ann,\n";

    private TestProject project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    private TestProject.Outcome read(String options) {
        return project.run("from: {fixed: in.txt, " + options + "}\nto: {csv: out.csv}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            007张三     1.50~8  Ann        ~|widths: {id: 3, name: 6, amount: 5}
            007张三\u3000\u3000   1.50~~8  Ann   |widths: [3, 6, 5], columns: [id, name, amount]
            id name  amount~007张三     1.50~8  Ann   ~|widths: [3, 6, 6]
            ID NAME  AMOUNT~007张三     1.50~8  Ann   ~|widths: {id: 3, name: 6, amount: 6}
            Bank~007张三     1.50~8  Ann~END|widths: {id: 3, name: 6, amount: 5}, skip: 1, skip-last: 1, short-lines: true
            """, ignoreLeadingAndTrailingWhitespace = false)
    void cutsByCharacters(String text, String options) {
        project.write("in.txt", text.replace("~", "\r\n"));
        read(options).succeeded();
        assertThat(project.read("out.csv")).isEqualTo(ROWS);
    }

    @Test
    void bytesOfTheEncodingGoBothWays() throws IOException {
        String options = WIDTHS + ", unit: bytes, encoding: GBK";
        project.write("in.csv", ROWS)
                .run("from: {csv: in.csv}\nto: {fixed: in.txt, right: amount, " + options + "}")
                .succeeded();
        assertThat(Files.readString(project.path("in.txt"), GBK)).isEqualTo("007张三   1.50\n8  Ann        \n");
        read(options).succeeded();
        assertThat(project.read("out.csv")).isEqualTo(ROWS);
        read(WIDTHS + ", encoding: GBK").failed(1, "in.txt:1", "unit: bytes");
    }

    @Test
    void aLineThatDoesNotFitIsARowError() {
        project.write("in.txt", "1  Ann   1    \n2  Bob   2    extra\nTotal\n12张三     3\n");
        project.run("from: {fixed: in.txt, unit: bytes, " + WIDTHS
                        + "}\nto: {csv: out.csv}\non-error: {reject: bad.csv}")
                .succeeded();
        assertThat(project.read("out.csv")).isEqualTo("id,name,amount\n1,Ann,1\n");
        assertThat(project.read("bad.csv")).contains("in.txt,2", "past the last", "skip-last", "within a character");
    }

    @Test
    void aValueIsNeverCut() {
        project.write("in.csv", "id,name,amount\n1,欧阳小明,2\n");
        project.run("from: {csv: in.csv}\nto: {fixed: out.txt, unit: bytes, encoding: GBK, " + WIDTHS + "}")
                .failed(1, "in.csv:2", "欧阳小明", "6 bytes");
        project.run("from: {csv: in.csv}\nto: {fixed: out.txt, widths: {id: 1}}")
                .failed(2, "name");
    }
}
