package dev.samovar.step.window;

import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Spool;
import dev.samovar.flow.Stage;
import dev.samovar.step.aggregate.Aggregate;
import dev.samovar.step.aggregate.Aggregates;
import dev.samovar.step.aggregate.Operands;
import dev.samovar.step.keyed.Numbered;
import dev.samovar.step.sorting.Collation;
import dev.samovar.step.sorting.Ordering;
import dev.samovar.step.sorting.SortKey;
import dev.samovar.step.window.WindowCall.Numbering;
import dev.samovar.step.window.WindowCall.Shift;
import dev.samovar.step.window.WindowCall.Total;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Works out window functions: the rows are sorted by group and order, get a column for each call, and are put back as
 * they came. Bad rows leave before any is counted. No group need fit in memory.
 */
public final class Windows {
    private final Rows source;
    private final Schema input;
    private final int[] by;
    private final List<String> names;
    private final List<WindowCall> calls;
    private final Ordering ordering;
    private final boolean sorts;
    private final Stage stage;

    /** Where the column of each call is, once it has been added. */
    private final int[] results;

    public Windows(
            Rows source,
            int[] by,
            List<SortKey> order,
            Collation collation,
            Map<String, WindowCall> calls,
            Stage stage) {
        this.source = source;
        this.input = source.schema();
        this.by = by;
        this.names = List.copyOf(calls.keySet());
        this.calls = List.copyOf(calls.values());
        this.ordering = new Ordering(input, by, order, collation, stage);
        this.stage = stage;
        this.results = new int[calls.size()];
        this.sorts = !order.isEmpty() || (by.length > 0 && needsPositions());
    }

    private boolean needsPositions() {
        return totals(false).length < calls.size();
    }

    /** Every row in its place: its first {@code width} columns, and then the value of each call, under its name. */
    public Rows beside(int width) {
        List<Field> added = IntStream.range(0, calls.size())
                .mapToObj(call -> calls.get(call).result(input).renamed(names.get(call)))
                .toList();
        Schema output = input.project(Selection.range(0, width)).plus(added);
        return Rows.later(output, () -> {
            Rows computed = compute(sorts ? ordering.sort(source) : source);
            IntStream kept = IntStream.concat(IntStream.range(0, width), Arrays.stream(results));
            return sorts
                    ? ordering.restore(computed.project(
                            IntStream.concat(kept, IntStream.of(input.size())).toArray()))
                    : computed.project(kept.toArray());
        });
    }

    private Rows compute(Rows sorted) {
        int[] running = totals(true);
        Operands operands =
                new Operands(sorted, Selection.range(0, sorted.schema().size()), aggregates(running), stage);
        Rows rows = withWholeGroups(operands.rows());
        if (!needsPositions()) {
            return rows;
        }
        int rowNumbers = rows.schema().size();
        boolean ranks = calls.contains(Numbering.RANK) || calls.contains(Numbering.DENSE_RANK);
        rows = Positions.append(rows, by, batch -> ranks ? ordering.ties(batch) : List.of());
        for (int i = 0; i < running.length; i++) {
            results[running[i]] = rows.schema().size();
            Type type = calls.get(running[i]).result(input).type();
            rows = new Running(operands, i, type).append(rows, rowNumbers, by, stage);
        }
        for (int call = 0; call < calls.size(); call++) {
            if (calls.get(call) instanceof Numbering numbering) {
                results[call] = rowNumbers + numbering.ordinal();
            }
        }
        return withShifts(rows, rowNumbers);
    }

    private Rows withWholeGroups(Rows rows) {
        int[] whole = totals(false);
        for (int i = 0; i < whole.length; i++) {
            results[whole[i]] = rows.schema().size() + i;
        }
        return whole.length == 0 ? rows : new Aggregates(aggregates(whole), by, stage).beside(rows);
    }

    private Rows withShifts(Rows rows, int rowNumbers) {
        if (calls.stream().noneMatch(Shift.class::isInstance)) {
            return rows;
        }
        Spool spool = Spool.of(rows, stage.run());
        Schema output = rows.schema();
        List<Neighbours> readings = new ArrayList<>();
        for (int call = 0; call < calls.size(); call++) {
            if (calls.get(call) instanceof Shift shift) {
                results[call] = output.size();
                output = Numbered.withHidden(output, shift.field().type());
                readings.add(new Neighbours(shift, spool, rowNumbers));
            }
        }
        return spool.rows()
                .inOrder(output, (batch, ledger) -> batch, (batch, same, ledger) -> {
                    List<Column> values = new ArrayList<>();
                    readings.forEach(reading -> values.add(reading.valuesFor(batch)));
                    return batch.plus(values);
                })
                .atEnd(spool::close);
    }

    /** Which of the calls are aggregates that run, or that do not. */
    private int[] totals(boolean running) {
        return IntStream.range(0, calls.size())
                .filter(call -> calls.get(call) instanceof Total total && total.running() == running)
                .toArray();
    }

    private List<Aggregate> aggregates(int[] totals) {
        return Arrays.stream(totals)
                .mapToObj(call -> ((Total) calls.get(call)).aggregate())
                .toList();
    }
}
