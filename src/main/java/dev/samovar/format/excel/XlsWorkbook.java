package dev.samovar.format.excel;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Type;
import dev.samovar.format.Input;
import dev.samovar.problem.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.OldFileFormatException;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** An .xls that is being read. The format is small, so POI holds all of it in memory. */
final class XlsWorkbook implements Workbook {
    /** How much memory POI may need for each byte of the file. */
    private static final int GROWTH = 12;

    /** The style of a cell that was given none. */
    static final int DEFAULT_STYLE = 15;

    private static final int BLOCK_BYTES = 1 << 20;

    private final HSSFWorkbook book;
    private final CellNumbers numbers;
    private final Map<Integer, String> codes = new HashMap<>();
    private final Map<Short, NumberShape> shapes = new HashMap<>();

    XlsWorkbook(Input input) {
        book = load(input);
        numbers = new CellNumbers(book.getInternalWorkbook().isUsing1904DateWindowing());
        for (FormatRecord format : book.getInternalWorkbook().getFormats()) {
            codes.put(format.getIndexCode(), format.getFormatString());
        }
    }

    static HSSFWorkbook load(Input input) {
        long largest = Runtime.getRuntime().maxMemory() / GROWTH;
        try (POIFSFileSystem file = new POIFSFileSystem(input.asFile().toFile(), true)) {
            if (file.getRoot().hasEntry(Decryptor.DEFAULT_POIFS_ENTRY)) {
                throw protectedByPassword(input);
            }
            if (input.asFile().toFile().length() > largest) {
                throw new Failure(
                        input.at(0),
                        "an .xls is read in memory, and this one is larger than the limit of " + (largest >> 20)
                                + " MiB.",
                        "Save it as .xlsx, or raise  --memory");
            }
            return new HSSFWorkbook(file.getRoot(), false);
        } catch (EncryptedDocumentException e) {
            throw protectedByPassword(input);
        } catch (OldFileFormatException e) {
            throw Workbooks.unsupported(input, "a workbook of Excel 95 or earlier");
        } catch (Failure failure) {
            throw failure;
        } catch (IOException | RuntimeException e) {
            // POI throws nearly every kind of exception for bytes that it cannot make sense of.
            throw new Damage("its records cannot be read");
        }
    }

    private static Failure protectedByPassword(Input input) {
        return new Failure(
                input.at(0),
                "the workbook is protected by a password.",
                "Open it in Excel and save a copy without one.");
    }

    @Override
    public List<Tab> tabs() {
        List<Tab> tabs = new ArrayList<>();
        for (int index = 0; index < book.getNumberOfSheets(); index++) {
            Sheet sheet = book.getSheetAt(index);
            boolean hidden = book.getSheetVisibility(index) != SheetVisibility.VISIBLE;
            tabs.add(new Tab(sheet.getSheetName(), hidden, () -> new XlsSheet(sheet)));
        }
        return tabs;
    }

    private final class XlsSheet implements Reader {
        private final Sheet sheet;
        private final Iterator<Row> rows;

        XlsSheet(Sheet sheet) {
            this.sheet = sheet;
            this.rows = sheet.iterator();
        }

        @Override
        public List<Area> merged() {
            return sheet.getMergedRegions().stream()
                    .map(area -> new Area(
                            area.getFirstRow() + 1, area.getFirstColumn(), area.getLastRow() + 1, area.getLastColumn()))
                    .toList();
        }

        @Override
        public @Nullable Supplier<CellBlock> next(int cells) {
            if (!rows.hasNext()) {
                return null;
            }
            CellBlock block = new CellBlock(cells);
            while (rows.hasNext()
                    && block.firstCell(block.rows()) < cells
                    && block.bytes().size() < BLOCK_BYTES) {
                Row row = rows.next();
                block.startRow();
                block.numberRow(row.getRowNum() + 1);
                row.forEach(cell -> add(cell, block));
            }
            return () -> block;
        }
    }

    private void add(Cell cell, CellBlock block) {
        CellType kind = cell.getCellType() == CellType.FORMULA ? cell.getCachedFormulaResultType() : cell.getCellType();
        int start = block.bytes().size();
        Type type;
        try {
            type = write(cell, kind, block.bytes());
        } catch (RuntimeException e) {
            throw new Damage("the cell " + cell.getAddress() + " cannot be read");
        }
        if (block.bytes().size() > start
                || (kind == CellType.BLANK && cell.getCellStyle().getIndex() == DEFAULT_STYLE)) {
            block.endCell(cell.getColumnIndex(), type);
        }
    }

    private Type write(Cell cell, CellType kind, ByteBuilder out) {
        int start = out.size();
        switch (kind) {
            case NUMERIC -> {
                out.add(Double.toString(cell.getNumericCellValue()));
                NumberShape shape = shapes.computeIfAbsent(
                        cell.getCellStyle().getDataFormat(), id -> NumberShape.of(id, codes.get(id & 0xFFFF)));
                return numbers.respell(out, start, shape);
            }
            case BOOLEAN -> {
                out.add(Boolean.toString(cell.getBooleanCellValue()));
                return Type.BOOLEAN;
            }
            case STRING -> out.add(cell.getStringCellValue());
            case ERROR -> out.add(FormulaError.forInt(cell.getErrorCellValue()).getString());
            default -> {
                return Type.CELL;
            }
        }
        return Type.TEXT;
    }
}
