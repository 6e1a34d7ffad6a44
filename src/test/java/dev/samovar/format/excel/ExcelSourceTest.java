package dev.samovar.format.excel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.Sheets;
import dev.samovar.testing.TestProject;
import dev.samovar.testing.TestProject.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.EncryptionInfo;
import org.apache.poi.poifs.crypt.EncryptionMode;
import org.apache.poi.poifs.crypt.Encryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workbooks that POI wrote. Each is saved as in.xls, whichever format it has. */
class ExcelSourceTest {
    private TestProject project;

    @BeforeEach
    void start(@TempDir Path folder) {
        project = new TestProject(folder);
    }

    static Workbook book(String format) {
        return format.equals("xls") ? new HSSFWorkbook() : new XSSFWorkbook();
    }

    /** Cells are parted by commas; digits are a number, and {@code =} begins a formula. */
    static Sheet sheet(Workbook book, String name, String... rows) {
        Sheet sheet = book.createSheet(name);
        for (int index = 0; index < rows.length; index++) {
            Row row = sheet.createRow(index);
            String[] cells = rows[index].split(",", -1);
            for (int column = 0; column < cells.length; column++) {
                if (cells[column].matches("[1-9][\\d.]*")) {
                    row.createCell(column).setCellValue(Double.parseDouble(cells[column]));
                } else if (cells[column].startsWith("=")) {
                    row.createCell(column).setCellFormula(cells[column].substring(1));
                } else if (!cells[column].isEmpty()) {
                    row.createCell(column).setCellValue(cells[column]);
                }
            }
        }
        return sheet;
    }

    static byte[] bytesOf(Workbook book) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        book.getCreationHelper().createFormulaEvaluator().evaluateAll();
        book.write(bytes);
        return bytes.toByteArray();
    }

    private Outcome attempt(String options) {
        return project.run("from: {excel: in.xls, " + options + "}\nto: {csv: out.csv}");
    }

    private String read(String options) {
        attempt(options).succeeded();
        return project.read("out.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls"})
    void cellsKeepTheirTypes(String format) throws IOException {
        Workbook book = book(format);
        Row row = sheet(book, "A", "sum,error,joined,code,text,day,yes", "=0.1+0.2,=1/0,=\"a\"&\"b\",007")
                .getRow(1);
        row.createCell(4).setCellValue("12");
        CellStyle chinese = book.createCellStyle();
        chinese.setDataFormat((short) 31);
        row.createCell(5).setCellValue(LocalDate.of(2021, 3, 4));
        row.getCell(5).setCellStyle(chinese);
        row.createCell(6).setCellValue(true);
        project.write("in.xls", bytesOf(book))
                .run("from: {excel: in.xls}\nto: {excel: out.xlsx}")
                .succeeded();
        assertThat(Sheets.rowsOf(project.path("out.xlsx")).get(1))
                .isEqualTo("0.3 | '#DIV/0!' | 'ab' | '007' | '12' | 2021-03-04T00:00 | true");
        assertThat(read("nulls: ['#DIV/0!']")).endsWith("\n0.3,,ab,007,12,2021-03-04,true\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls"})
    void sheetsAreChosenByNameListOrStar(String format) throws IOException {
        Workbook book = book(format);
        sheet(book, "Secret", "a,b", "9,9");
        sheet(book, "North", "a,b", "1,2");
        sheet(book, "华南", "b,a", "4,3");
        sheet(book, "Sheet3");
        book.setSheetHidden(0, true);
        project.write("in.xls", bytesOf(book));
        attempt("").succeeded().says("passed over the sheets Secret, 华南, Sheet3");
        assertThat(project.read("out.csv")).isEqualTo("a,b\n1,2\n");
        assertThat(read("sheet: secret")).isEqualTo("a,b\n9,9\n");
        assertThat(read("sheet: [华南, North]")).isEqualTo("b,a\n4,3\n2,1\n");
        assertThat(read("sheet: '*', origin: {sheet: from}")).isEqualTo("a,b,from\n1,2,North\n3,4,华南\n");
        attempt("sheet: Nort").failed(1, "in.xls", "no sheet \"Nort\"", "Did you mean \"North\"?");
        attempt("sheet: 华南, columns: {a: date}").failed(1, "in.xls[华南]:2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls"})
    void titlesMarginsMergesAndRanges(String format) throws IOException {
        Workbook book = book(format);
        Sheet sheet =
                sheet(book, "A", "Scores", "", ",team,who,n", ",red,a,1", ",,b,2", "", ",blue,c,3", "", ",sum,,6");
        for (String area : new String[] {"A1:F1", "B4:B5", "B7:B8", "C7:C8", "D7:D8"}) {
            sheet.addMergedRegion(CellRangeAddress.valueOf(area));
        }
        project.write("in.xls", bytesOf(book));
        attempt("skip-last: 1").succeeded().says("skipped 1 title row (\"Scores\")");
        assertThat(project.read("out.csv")).isEqualTo("team,who,n\nred,a,1\nred,b,2\nblue,c,3\n");
        assertThat(read("range: 'B3:C5'")).isEqualTo("team,who\nred,a\nred,b\n");
        assertThat(read("range: 'b5:C7', header: false")).isEqualTo("column1,column2\nred,b\nblue,c\n");
        assertThat(read("range: C3")).isEqualTo("who,n\na,1\nb,2\nc,3\n,6\n");
        attempt("range: 'C5:A1'").failed(2, "route.yaml:1", "not a range");
    }

    @Test
    void aHeaderOfTwoRowsIsNotTakenForData() throws IOException {
        Workbook book = book("xlsx");
        Sheet sheet = sheet(book, "A", "name,score,", ",maths,art", "Li,1,2");
        sheet.addMergedRegion(CellRangeAddress.valueOf("A1:A2"));
        sheet.addMergedRegion(CellRangeAddress.valueOf("B1:C1"));
        project.write("in.xls", bytesOf(book));
        attempt("").failed(1, "in.xls:1", "skip: 1");
        assertThat(read("skip: 1")).isEqualTo("name,maths,art\nLi,1,2\n");
    }

    @Test
    void anXlsIsReadAsWhatItReallyIs() {
        project.write("in.xls", "名\tb\n007\t2\n".getBytes(Charset.forName("GBK")));
        assertThat(read("encoding: GBK")).isEqualTo("名,b\n007,2\n");
        project.write("in.xls", "\n<html><table><tr><th>名<th>b<tr><td>007<td>2</table></html>");
        assertThat(read("")).isEqualTo("名,b\n007,2\n");
        project.write("in.xls", """
                <?xml version="1.0"?>
                <?mso-application progid="Excel.Sheet"?>
                <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
                <Styles><Style ss:ID="d"><NumberFormat ss:Format="Short Date"/></Style></Styles>
                <Worksheet ss:Name="Notes"><Table><Row><Cell><Data ss:Type="String">x</Data></Cell></Row></Table></Worksheet>
                <Worksheet ss:Name="Days"><Table>
                <Row><Cell><Data ss:Type="String">名</Data></Cell><Cell><ss:Data ss:Type="String"><B>b</B>c</ss:Data></Cell></Row>
                <Row ss:Index="3"><Cell ss:MergeDown="1"><Data ss:Type="String">007</Data></Cell>
                <Cell><Data ss:Type="Number">2.1000000000000001</Data><Comment><ss:Data>no</ss:Data></Comment></Cell></Row>
                <Row><Cell ss:Index="2" ss:StyleID="d"><Data ss:Type="DateTime">2021-03-04T00:00:00.000</Data></Cell></Row>
                </Table></Worksheet></Workbook>
                """);
        assertThat(read("sheet: Days")).isEqualTo("名,bc\n007,2.1\n007,2021-03-04\n");
    }

    @Test
    void whatIsNoWorkbookIsRefused() throws IOException {
        project.write("in.xlsx", "not a workbook")
                .run("from: {excel: in.xlsx}\nto: {csv: out.csv}")
                .failed(1, "in.xlsx", "not an Excel workbook");
        project.write("in.xls", new byte[] {1, 0, 2, 0});
        attempt("").failed(1, "in.xls", "not an Excel workbook");
        Workbook book = book("xls");
        sheet(book, "A", "a,b", "1,2");
        byte[] whole = bytesOf(book);
        project.write("in.xls", Arrays.copyOf(whole, whole.length / 2));
        attempt("").failed(1, "in.xls", "cut off or damaged");
    }

    @Test
    void aPasswordIsNamed() throws Exception {
        Workbook book = book("xls");
        sheet(book, "A", "a", "1");
        Biff8EncryptionKey.setCurrentUserPassword("secret");
        try {
            project.write("in.xls", bytesOf(book));
        } finally {
            Biff8EncryptionKey.setCurrentUserPassword(null);
        }
        attempt("").failed(1, "in.xls", "protected by a password");

        try (POIFSFileSystem container = new POIFSFileSystem();
                OutputStream file = Files.newOutputStream(project.path("in.xls"))) {
            Encryptor encryptor = new EncryptionInfo(EncryptionMode.standard).getEncryptor();
            encryptor.confirmPassword("secret");
            try (OutputStream encrypted = encryptor.getDataStream(container)) {
                encrypted.write(new RawWorkbook("").bytes());
            }
            container.writeFilesystem(file);
        }
        attempt("").failed(1, "in.xls", "protected by a password");
    }
}
