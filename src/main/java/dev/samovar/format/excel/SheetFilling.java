package dev.samovar.format.excel;

import dev.samovar.data.Batch;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.flow.Ledger;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.format.excel.Book.Sheet;
import dev.samovar.problem.Words;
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
    private final Book.Plan plan;
    private final Stage stage;
    private final String name;
    private Sheet sheet;
    private int filled;
    private long rowsWritten;

    /** Rows that have been given their place. */
    private record Slice(Sheet sheet, Batch rows, int before) {}

    /** The name must have been claimed. */
    SheetFilling(Book book, SheetNames names, String name, Book.Plan plan, Stage stage) {
        this.book = book;
        this.names = names;
        this.plan = plan;
        this.stage = stage;
        this.name = name;
        this.sheet = book.startSheet(name, plan);
    }

    /** Returns how many rows were written. */
    long fill(Rows rows) {
        Schema schema = rows.schema();
        ZoneId zone = stage.run().now().getZone();
        // Only giving out row numbers is done in turn. A batch's ledger stays with it, and so finds its slices again.
        Map<Ledger, List<Slice>> placed = new ConcurrentHashMap<>();
        stage.each(rows, schema, (batch, verdicts) -> Cells.settle(batch, schema, plan.headings(), zone, verdicts))
                .inOrder(schema, (batch, ledger) -> batch, (batch, same, ledger) -> {
                    placed.put(ledger, place(batch));
                    return batch;
                })
                .drain(
                        (batch, ledger) -> Objects.requireNonNull(placed.remove(ledger)).stream()
                                .map(slice -> slice.sheet().prepare(slice.rows(), slice.before()))
                                .toList(),
                        work -> work.forEach(Runnable::run));
        return rowsWritten;
    }

    private List<Slice> place(Batch rows) {
        List<Slice> slices = new ArrayList<>();
        for (int from = 0; from < rows.size(); ) {
            if (filled == sheet.capacity()) {
                String further = names.claimLike(name, stage);
                stage.run()
                        .say("The sheet " + Words.quote(name) + " is full; its rows go on in " + Words.quote(further)
                                + ".");
                sheet = book.startSheet(further, plan);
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
