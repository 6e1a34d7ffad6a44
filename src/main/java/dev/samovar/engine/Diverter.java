package dev.samovar.engine;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.flow.BadRow;
import java.util.ArrayList;
import java.util.List;

/** Sends a step's bad rows down the branch of its {@code on-error}. */
final class Diverter {
    private final Diversion diversion;
    private final Schema input;
    private final Branch branch;

    Diverter(Diversion diversion, Schema input, RunStage stage) {
        this.diversion = diversion;
        this.input = input;
        List<Field> added = new ArrayList<>();
        if (diversion.reason() != null) {
            added.add(new Field(diversion.reason(), Type.TEXT));
        }
        if (diversion.column() != null) {
            added.add(new Field(diversion.column(), Type.TEXT));
        }
        this.branch = stage.branch(diversion.stream(), input.plus(added));
    }

    /** False for a row that the step made, such as a group: the branch has no columns for it. */
    boolean take(BadRow bad) {
        if (bad.batch().width() < input.size()) {
            return false;
        }
        Batch row = bad.batch().select(new int[] {bad.row()});
        List<Column> columns = new ArrayList<>();
        for (int position = 0; position < input.size(); position++) {
            Column column = row.column(position);
            Type type = input.field(position).type();
            if (column.type() != type && !type.isText()) {
                return false;
            }
            columns.add(column.type() == type ? column : column.asText().as(type));
        }
        if (diversion.reason() != null) {
            columns.add(Column.repeat(Type.TEXT, bad.reason(), 1));
        }
        if (diversion.column() != null) {
            columns.add(Column.repeat(Type.TEXT, bad.column().isEmpty() ? null : bad.column(), 1));
        }
        branch.sendNow(row.withColumns(columns));
        return true;
    }
}
