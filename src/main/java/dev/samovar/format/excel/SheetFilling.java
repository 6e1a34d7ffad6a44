package dev.samovar.format.excel;

import dev.samovar.data.Batch;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.flow.Ledger;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.format.excel.Book.Heading;
import dev.samovar.format.excel.Book.Sheet;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Puts the rows of one target into a sheet of a workbook, and into further sheets when that is full. */
final class SheetFilling {
    private final Book book;
    private final SheetNames names;
    private final List<Heading> headings;
    private final Stage stage;
    private long rowsWritten;

    /** Rows that have been given their place. */
    private record Slice(Sheet sheet, Batch rows, int before) {}

    SheetFilling(Book book, SheetNames names, List<Heading> headings, Stage stage) {
        this.book = book;
        this.names = names;
        this.headings = headings;
        this.stage = stage;
    }

    /** Returns how many rows were written. */
    long fill(Rows rows, String sheetName) {
        Series series = new Series(names.claim(sheetName, stage.place()));
        Schema schema = rows.schema();
        ZoneId zone = stage.run().now().getZone();
        // Only giving out row numbers is done in turn. A batch's ledger stays with it, and so finds its slices again.
        Map<Ledger, List<Slice>> placed = new ConcurrentHashMap<>();
        stage.each(rows, schema, (batch, verdicts) -> Cells.settle(batch, schema, headings, zone, verdicts))
                .inOrder(schema, (batch, ledger) -> batch, (batch, same, ledger) -> {
                    placed.put(ledger, series.place(batch));
                    return batch;
                })
                .drain(
                        (batch, ledger) -> Objects.requireNonNull(placed.remove(ledger)).stream()
                                .map(slice -> slice.sheet().prepare(slice.rows(), slice.before()))
                                .toList(),
                        work -> work.forEach(Runnable::run));
        return rowsWritten;
    }

    /** A sheet, and those that continue it. */
    private final class Series {
        private final String name;
        private Sheet sheet;
        private int filled;

        Series(String name) {
            this.name = name;
            this.sheet = book.startSheet(name, headings);
        }

        List<Slice> place(Batch rows) {
            List<Slice> slices = new ArrayList<>();
            for (int from = 0; from < rows.size(); ) {
                if (filled == sheet.capacity()) {
                    String further = names.claimLike(name, stage.place());
                    stage.run().say("A sheet is full, so the rows go on in the sheet \"" + further + "\".");
                    sheet = book.startSheet(further, headings);
                    filled = 0;
                }
                int count = Math.min(rows.size() - from, sheet.capacity() - filled);
                Batch part = count == rows.size() ? rows : rows.select(Selection.range(from, from + count));
                slices.add(new Slice(sheet, part, filled));
                filled += count;
                from += count;
            }
            rowsWritten += rows.size();
            return slices;
        }
    }
}
