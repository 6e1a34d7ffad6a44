package dev.samovar.testing;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.NumberToTextConverter;

/**
 * The cells of a workbook as POI reads them, a line for each row: {@code 'text' | 1.5 | true | 2021-03-04T00:00 |
 * =A1+1}. An empty cell is {@code -}, and those at the end of a row are left out.
 */
public final class Sheets {
    private Sheets() {}

    /** The rows of the first sheet. */
    public static List<String> rowsOf(Path file) {
        return of(file).values().iterator().next();
    }

    /** The rows of each sheet, in the workbook's order. */
    public static Map<String, List<String>> of(Path file) {
        Map<String, List<String>> sheets = new LinkedHashMap<>();
        for (Sheet sheet : open(file)) {
            List<String> rows = new ArrayList<>();
            for (int index = 0; index <= sheet.getLastRowNum(); index++) {
                rows.add(sheet.getRow(index) == null ? "" : line(sheet.getRow(index)));
            }
            sheets.put(sheet.getSheetName(), rows);
        }
        return sheets;
    }

    /** The workbook in memory, which need not be closed. */
    public static Workbook open(Path file) {
        ZipSecureFile.setMinInflateRatio(0);
        try (InputStream bytes = Files.newInputStream(file)) {
            return WorkbookFactory.create(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String line(Row row) {
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < row.getLastCellNum(); column++) {
            cells.add(shown(row.getCell(column, Row.MissingCellPolicy.CREATE_NULL_AS_BLANK)));
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).equals("-")) {
            cells.remove(cells.size() - 1);
        }
        return String.join(" | ", cells);
    }

    private static String shown(Cell cell) {
        return switch (cell.getCellType()) {
            case STRING -> "'" + cell.getStringCellValue() + "'";
            case BOOLEAN -> String.valueOf(cell.getBooleanCellValue());
            case FORMULA -> "=" + cell.getCellFormula();
            case NUMERIC ->
                DateUtil.isCellDateFormatted(cell)
                        ? cell.getLocalDateTimeCellValue().toString()
                        : NumberToTextConverter.toText(cell.getNumericCellValue());
            default -> "-";
        };
    }
}
