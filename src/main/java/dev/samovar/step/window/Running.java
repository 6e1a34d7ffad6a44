package dev.samovar.step.window;

import dev.samovar.data.BadValue;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.step.aggregate.Fold;
import dev.samovar.step.aggregate.Grouping;
import dev.samovar.step.aggregate.Operand;
import dev.samovar.step.aggregate.Operands;
import dev.samovar.step.keyed.Numbered;

/** One aggregate of sorted rows, from the first row of a group up to each. */
final class Running {
    /** A fold cannot forget a group, so it is replaced after this many. */
    private static final int GROUPS_PER_FOLD = 256;

    private final Operands operands;
    private final int aggregate;
    private final Type type;
    private Fold fold;
    private int group;

    Running(Operands operands, int aggregate, Type type) {
        this.operands = operands;
        this.aggregate = aggregate;
        this.type = type;
        this.fold = start();
    }

    private Fold start() {
        Fold empty = (Fold) operands.start(aggregate);
        empty.grow(GROUPS_PER_FOLD);
        return empty;
    }

    /** Adds its column to the operands' rows, which have their row numbers at a position. */
    Rows append(Rows rows, int rowNumbers, int[] by, Stage stage) {
        return rows.inOrder(
                Numbered.withHidden(rows.schema(), type),
                (batch, ledger) -> operands.operand(aggregate, batch),
                (batch, operand, ledger) -> {
                    ColumnBuilder values = ColumnBuilder.of(type, batch.size());
                    try {
                        write(operand, (LongColumn) batch.column(rowNumbers), values);
                    } catch (BadValue overflow) {
                        throw Grouping.failure(stage, batch, by, values.size(), overflow);
                    }
                    return batch.with(batch.width(), values.build());
                });
    }

    private void write(Operand operand, LongColumn rowNumbers, ColumnBuilder values) {
        for (int row = 0; row < rowNumbers.size(); row++) {
            if (rowNumbers.value(row) == 1 && ++group == GROUPS_PER_FOLD) {
                fold = start();
                group = 0;
            }
            fold.add(group, operand, row);
            fold.write(group, values);
        }
    }
}
