package dev.samovar.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every format that is both written and read promises. Files of other programs are in each format's own test. */
class FormatContractTest {
    private static final String HEADER = "code,id,name,price,day\n";
    private static final String ROWS = "00123,110101199003071234,张三,1.25,2021-03-05\n"
            + "+86 138,,\"O'Hara, \"\"𠮷\"\" <&>\",,\n"
            + "=1+1,9,,-0.75,1999-12-31\n";
    private static final String WIDTHS = "widths: {code: 9, id: 18, name: 30, price: 9, day: 10}";

    private TestProject project;

    /**
     * @param ends whether the end of a whole file can be told
     * @param multiline whether a value may hold a line break
     */
    record Format(String kind, String file, String writing, String reading, boolean ends, boolean multiline) {
        @Override
        public String toString() {
            return file;
        }
    }

    static Stream<Format> formats() {
        return Stream.of(
                new Format("csv", "t.csv", "", "", false, true),
                new Format("csv", "t.tsv.gz", "", "", true, true),
                new Format("csv", "t.csv.zip", "encoding: GB18030", "encoding: GB18030", true, true),
                new Format("fixed", "t.txt.gz", WIDTHS, WIDTHS, true, false),
                new Format("excel", "t.xlsx", "", "", true, true),
                new Format("excel", "t.xls", "", "", true, true),
                new Format("json", "t.json", "", "", true, true),
                new Format("json", "t.jsonl.gz", "", "", true, true),
                new Format("xml", "t.xml", "", "", true, true),
                new Format("parquet", "t.parquet", "", "", true, true),
                new Format("parquet", "t.parquet.zip", "compression: zstd", "", true, true));
    }

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    private TestProject.Outcome write(Format format, String csv) {
        return project.write("in.csv", csv)
                .run("from: {csv: in.csv}\nto: {%s: %s, %s}".formatted(format.kind(), format.file(), format.writing()));
    }

    private TestProject.Outcome read(Format format) {
        return project.run(
                "from: {%s: %s, %s}\nto: {csv: out.csv}".formatted(format.kind(), format.file(), format.reading()));
    }

    private String roundTrip(Format format, String csv) {
        write(format, csv).succeeded();
        read(format).succeeded();
        return project.read("out.csv");
    }

    @ParameterizedTest
    @MethodSource("formats")
    void valuesComeBackAsTheyWere(Format format) {
        assertThat(roundTrip(format, HEADER + ROWS)).isEqualTo(HEADER + ROWS);
        project.strained();
        assertThat(roundTrip(format, HEADER + ROWS)).isEqualTo(HEADER + ROWS);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aLineBreakIsKeptOrRefused(Format format) {
        String csv = HEADER + "a,1,\"two\nlines\r\nor three\",1.25,2021-03-05\n";
        if (format.multiline()) {
            assertThat(roundTrip(format, csv)).isEqualTo(csv);
        } else {
            write(format, csv).failed(1, "in.csv:2", "line break");
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void noRowsStayNoRows(Format format) {
        boolean namesColumns = !format.kind().equals("json") && !format.kind().equals("xml");
        assertThat(roundTrip(format, HEADER)).isEqualTo(namesColumns ? HEADER : "");
    }

    @ParameterizedTest
    @MethodSource("formats")
    void rowsPastTheMemoryComeBackInOrder(Format format) {
        String csv = HEADER
                + IntStream.range(0, 12_000)
                        .mapToObj(i -> "0" + i + "," + i + ",名" + i % 7 + "," + i + ".25,2021-03-05\n")
                        .collect(Collectors.joining())
                + "x,late stray,y,0.25,2021-03-05\n";
        project.memory(0);
        assertThat(roundTrip(format, csv).equals(csv)).isTrue();
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aCutOffFileIsNamedAndNothingIsPublished(Format format) throws IOException {
        write(format, HEADER + ROWS).succeeded();
        byte[] whole = Files.readAllBytes(project.path(format.file()));
        // Where a file's end is not marked, only a cut within a row shows.
        project.write(format.file(), Arrays.copyOf(whole, format.ends() ? whole.length * 2 / 3 : whole.length - 20));
        read(format).failed(1, format.file());
        assertThat(project.path("out.csv")).doesNotExist();
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aMissingFileIsNamed(Format format) {
        read(format).failed(1, format.file());
    }

    @ParameterizedTest
    @MethodSource("formats")
    void splitsByValue(Format format) {
        project.write("in.csv", HEADER + ROWS)
                .run("from: {csv: in.csv}\nto: {%s: '${value}/%s', split-by: code, %s}"
                        .formatted(format.kind(), format.file(), format.writing()))
                .succeeded();
        project.run("from: {%s: 00123/%s, %s}\nto: {csv: out.csv}"
                        .formatted(format.kind(), format.file(), format.reading()))
                .succeeded();
        assertThat(project.read("out.csv")).isEqualTo(HEADER + ROWS.substring(0, ROWS.indexOf('\n') + 1));
    }

    @Test
    void convertGoesByEndings() {
        project.write("in.txt", "Title\n" + HEADER + ROWS);
        project.samovar("convert", "in.txt", "mid.parquet", "-i", "skip=1").succeeded();
        project.samovar("convert", "mid.parquet", "out.csv", "-o", "header=false")
                .succeeded();
        assertThat(project.read("out.csv")).isEqualTo(ROWS);
        project.samovar("convert", "in.txt", "out.pdf").failed(2, "out.pdf", "parquet");
        project.samovar("convert", "out.csv", "./out.csv").failed(2, "over itself");
    }
}
