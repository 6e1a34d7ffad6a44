package dev.samovar.step.aggregate;

import dev.samovar.data.BadValue;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.Notation;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.Type;
import dev.samovar.data.Values;
import dev.samovar.flow.Rows;
import java.time.ZoneId;

/** Fills a column's missing values with one that the route spells out. */
public final class ValueFill {
    private ValueFill() {}

    public static Rows apply(Rows input, int position, String written, ZoneId zone) {
        Field field = input.schema().field(position);
        Column value = valueFor(field.type(), written, zone);
        Type type = value.type();
        return input.map(input.schema().with(position, field.retyped(type)), (batch, ledger) -> {
            Column column = batch.column(position);
            int[] missing = Patch.missingRows(column);
            Column target = column.type() == type ? column : column.asText();
            return batch.with(position, Patch.put(target, missing, value.take(new int[missing.length])));
        });
    }

    /** One value of the column's type if it fits that, and else a cell, among which typed values keep their type. */
    public static Column valueFor(Type type, String written, ZoneId zone) {
        if (written.isEmpty()) {
            return Column.repeat(type, type.isText() ? written : null, 1);
        }
        if (type == Type.CELL) {
            return cell(written);
        }
        try {
            return Column.repeat(type, Values.convert(written, type, Notation.UNPROVEN, zone), 1);
        } catch (BadValue doesNotFit) {
            return cell(written);
        }
    }

    private static Column cell(String written) {
        TextBuilder cell = new TextBuilder(Type.CELL, 1);
        cell.addCell(written);
        return cell.build();
    }
}
