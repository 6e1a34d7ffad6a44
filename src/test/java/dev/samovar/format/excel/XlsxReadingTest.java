package dev.samovar.format.excel;

import static dev.samovar.format.excel.RawWorkbook.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import dev.samovar.testing.TestProject.Outcome;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The XML of a sheet as different programs write it, and as none should. */
class XlsxReadingTest {
    private TestProject project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    private Outcome attempt(byte[] book) {
        return project.write("in.xlsx", book).run("from: {excel: in.xlsx}\nto: {csv: out.csv}");
    }

    private String read(RawWorkbook book) {
        attempt(book.bytes()).succeeded();
        return project.read("out.csv");
    }

    private static RawWorkbook withCell(String cell) {
        return new RawWorkbook(row("a") + "<row>" + cell + "</row>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            General                         | 0.30000000000000004     | 0.3
            General                         | 4.0999999999999996      | 4.1
            General                         | 1.3812345678E+10        | 13812345678
            General                         | 9.9010119900101094E+17  | 990101199001011000
            General                         | 990101199001011234      | 990101199001011234
            General                         | 1E-7                    | 0.0000001
            General                         | -0.0                    | 0
            General                         | 100.0                   | 100
            General                         | 1e999999999             | 1e999999999
            `#,##0.00`                      | 1234.5                  | 1234.5
            0.0%                            | 0.256                   | 0.256
            0.00E+00                        | 12345                   | 12345
            `0 "days"`                      | 3                       | 3
            [Red]General                    | 3                       | 3
            G/通用格式                       | 3                       | 3
            000000                          | 123                     | 000123
            14                              | 44259                   | 2021-03-04
            14                              | 44259.5                 | 2021-03-04 12:00:00
            14                              | 1                       | 1900-01-01
            14                              | 60                      | 1900-02-29
            14                              | 61                      | 1900-03-01
            14                              | 20210304                | 20210304
            31                              | 44259                   | 2021-03-04
            57                              | 44259                   | 2021-03-04
            81                              | 44259                   | 2021-03-04
            32                              | 0.5                     | 12:00:00
            55                              | 0.5                     | 12:00:00
            22                              | 44259                   | 2021-03-04 00:00:00
            22                              | 44259.520833333336      | 2021-03-04 12:30:00
            22                              | 44259.99999999999       | 2021-03-05 00:00:00
            `yyyy"年"m"月"d"日";@`           | 44259                   | 2021-03-04
            `[$-411]ggge"年"m"月"d"日"`      | 44259                   | 2021-03-04
            [$-F400]h:mm:ss\\ AM/PM         | 0.75                    | 18:00:00
            mm:ss.000                       | 0.000014282407          | 00:00:01.234
            [h]:mm                          | 1.1458333333333333      | 27:30:00
            """)
    void aNumberIsReadByItsValueAndItsFormat(String format, String stored, String expected) {
        assertThat(read(withCell("<c s='1'><v>" + stored + "</v></c>").format(format)))
                .isEqualTo("a\n" + expected + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"date1904='1'", "date1904=\"true\""})
    void daysMayCountFrom1904(String flag) {
        assertThat(read(withCell("<c s='1'><v>42797</v></c>").format("14").properties(flag)))
                .isEqualTo("a\n2021-03-04\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c t='s'><v>0</v></c>                                                        | 東京 都
            <c t='s'><v> 2 </v></c>                                                      | last
            <x:c xmlns:r='urn:x' t = "str"><x:f>A1</x:f><x:v>a&amp;b</x:v></x:c >        | a&b
            <c t='inlineStr'><is><r><rPr><b/></rPr><t>a</t></r><r><t>b</t></r></is></c>  | ab
            <c t='inlineStr'><is><t><![CDATA[<b>&amp;]]>c<!-- </t> -->d</t></is></c>     | <b>&amp;cd
            <c t='inlineStr'><is><t>k_x005F_x0041__x0042_</t></is></c>                   | k_x0041_B
            <c t='inlineStr'><is><t>&#20013;&#x6587;&#xD83D;&#xDE00;_xD83D__xDE00_</t></is></c> | 中文😀😀
            <c t='inlineStr'><v>007</v></c>                                              | 007
            <c t='b'><v>1</v></c>                                                        | true
            <c t='e'><f>1/0</f><v>#DIV/0!</v></c>                                        | #DIV/0!
            <c><f t='shared' si='0'/><v>8</v></c>                                        | 8
            <c t='d'><v>2021-03-04T00:00:00Z</v></c>                                     | 2021-03-04
            <c t='d'><v>2021-03-04T12:29:59.99999979</v></c>                             | 2021-03-04 12:30:00
            <c t='d'><v>12:30:00</v></c>                                                 | 12:30:00
            """)
    void everyKindOfCellIsRead(String cell, String expected) {
        RawWorkbook book = withCell(cell)
                .strings("<si><r><t>東京</t></r><r><t xml:space='preserve'> 都</t></r><rPh sb='0' eb='2'><t>トウキョウ</t>"
                        + "</rPh><phoneticPr fontId='1'/></si><si/><si><t>last</t></si>");
        assertThat(read(book)).isEqualTo("a\n" + expected + "\n");
    }

    @Test
    void aSheetMayBeIndentedPrefixedAndInUtf16() {
        String xml = """
                <?xml version="1.0" encoding="UTF-16"?>
                <x:worksheet xmlns:x="urn:x">
                  <x:sheetData>
                    <x:row>
                      <x:c r="A1" t="inlineStr"> <x:is> <x:t>名</x:t> </x:is> </x:c>
                      <x:c t="inlineStr"><x:is><x:t>b</x:t></x:is></x:c>
                    </x:row>
                    <x:row r="5"><x:c r="B5"><x:v>
                      2
                    </x:v></x:c></x:row>
                  </x:sheetData>
                </x:worksheet>
                """;
        assertThat(read(new RawWorkbook("").part(RawWorkbook.SHEET, xml.getBytes(StandardCharsets.UTF_16))))
                .isEqualTo("名,b\n,2\n");
    }

    /** Megabytes of rows, so that the edges of blocks fall within every kind of markup. */
    @ParameterizedTest
    @ValueSource(ints = {0, 256 << 20})
    void blocksEndAnywhere(int memory) {
        Random random = new Random(1);
        StringBuilder rows = new StringBuilder(row("line", "shared", "inline", "merged"));
        StringBuilder strings = new StringBuilder();
        StringBuilder expected = new StringBuilder("line,shared,inline,merged,row\n");
        int count = 20_000;
        for (int index = 0; index < count; index++) {
            int shared = random.nextInt(count);
            String text = "<row>中".repeat(1 + random.nextInt(4));
            String inline = index < count / 2 ? text.replace("<", "&lt;") : "<![CDATA[" + text + "]]><!--<row>-->";
            strings.append("<si><t>文").append(index).append("</t></si>");
            rows.append("<row><c><v>" + (index + 2) + "</v></c><c t='s'><v>" + shared + "</v></c><c t='str'><v>"
                    + inline + "</v></c>" + (index == 0 ? "<c><v>7</v></c>" : "") + "</row>");
            expected.append(
                    (index + 2) + ",文" + shared + "," + text + (index < 15_000 ? ",7," : ",,") + (index + 2) + "\n");
        }
        RawWorkbook book = new RawWorkbook("")
                .sheet(rows.toString(), "<mergeCells><mergeCell ref='D2:D15001'/></mergeCells>")
                .strings(strings.toString());
        project.memory(memory)
                .write("in.xlsx", book.bytes())
                .run("from: {excel: in.xlsx, origin: {line: row}}\nto: {csv: out.csv}")
                .succeeded();
        assertThat(project.read("out.csv")).isEqualTo(expected.toString());
    }

    @Test
    void inOneColumnAGapIsANullButStyledRowsAtTheEndAreNothing() {
        assertThat(read(new RawWorkbook(row("a") + row("x") + "<row r='4'><c><v>1</v></c></row>" + row("") + row(""))))
                .isEqualTo("a\nx\n\"\"\n1\n");
    }

    @Test
    void aFormulaWithoutItsResultIsARowError() {
        attempt(withCell("<c><f>1+1</f><v></v></c>").bytes()).failed(1, "in.xlsx:2", "the formula in A2");
    }

    @Test
    void aLateValueBesideTheTableIsARowErrorThatNamesARange() {
        attempt(new RawWorkbook(row("a", "b").repeat(200) + row("a", "b", "", "note")).bytes())
                .failed(1, "in.xlsx:201", "D201", "\"note\"", "range: A:B");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c t='s'><v>5</v></c>               | refers to a text that it lacks
            <c t='s'><v>-1</v></c>              | broken reference
            <c t='str'><v>&secret;</v></c>      | no known entity
            <!DOCTYPE c [<!ENTITY a 'b'>]><c/>  | document type
            <c r=A2><v>1</v></c>                | broken tag
            <c><v>1                             | cut off
            <c r='ZZZZ2'><v>1</v></c>           | limit of 16,384
            <c r='A99999999'><v>1</v></c>       | limit of 16,777,216
            """)
    void brokenXmlIsNamed(String cell, String message) {
        attempt(withCell(cell).bytes()).failed(1, "in.xlsx", message);
        assertThat(project.path("out.csv")).doesNotExist();
    }

    @Test
    void aSheetThatStopsAfterAWholeRowIsCutOff() {
        attempt(new RawWorkbook("")
                        .part(RawWorkbook.SHEET, "<worksheet><sheetData>" + row("a") + row("b"))
                        .bytes())
                .failed(1, "in.xlsx", "cut off");
    }

    @Test
    void noCutOrChangedByteGivesOtherRows() {
        byte[] whole = new RawWorkbook(row("a", "b") + row("c", "d")).bytes();
        attempt(Arrays.copyOf(whole, whole.length / 2)).failed(1, "in.xlsx", "cut off or damaged");
        for (int at = 0; at < whole.length; at += 11) {
            byte[] changed = whole.clone();
            changed[at] ^= 0x21;
            Outcome outcome = attempt(changed);
            if (outcome.exit() == 0) {
                assertThat(project.read("out.csv")).isEqualTo("a,b\nc,d\n");
            } else {
                outcome.failed(1, "in.xlsx");
            }
        }
    }

    @Test
    void aHugeRowIsRefused() {
        attempt(withCell("<c t='str'><v>" + "a".repeat(XmlBlocks.LONGEST_ELEMENT) + "</v></c>")
                        .bytes())
                .failed(1, "in.xlsx", "limit of 32 MiB");
    }

    @Test
    void aBombIsRefusedByItsStatedSizeAndMayNotOutgrowThat() {
        byte[] book = new RawWorkbook(row("a").repeat(1000)).bytes();
        int size = new String(book, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2") + 24;
        ByteBuffer.wrap(book).order(ByteOrder.LITTLE_ENDIAN).putInt(size, Integer.MAX_VALUE);
        attempt(book).failed(1, "in.xlsx", "limit of 512 MiB");
        ByteBuffer.wrap(book).order(ByteOrder.LITTLE_ENDIAN).putInt(size, 100);
        attempt(book).failed(1, "in.xlsx", "damaged");
    }
}
