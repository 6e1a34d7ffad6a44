package dev.samovar.engine;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.flow.BadRow;
import dev.samovar.flow.StreamName;
import dev.samovar.spec.Doc;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step's own {@code on-error}. */
public record Diversion(
        @Doc("The stream that takes the step's bad rows, as they came in.")
        StreamName stream,

        @Doc("A column to add there, for what is wrong with the row.") @Nullable
        String reason,

        @Doc("A column to add there, for the name of the column at fault.") @Nullable
        String column) {

    /** The columns of the stream, for a step with this input. */
    public Schema columnsAfter(Schema input) {
        List<Field> added = new ArrayList<>();
        if (reason != null) {
            added.add(new Field(reason, Type.TEXT));
        }
        if (column != null) {
            added.add(new Field(column, Type.TEXT));
        }
        return input.plus(added);
    }

    /** A bad row as the stream takes it; null for one that the step made, such as a group, which has other columns. */
    public @Nullable Batch rowOf(BadRow bad, Schema input) {
        if (bad.fatal() || bad.batch().width() < input.size()) {
            return null;
        }
        Batch row = bad.batch().select(new int[] {bad.row()});
        List<Column> columns = new ArrayList<>();
        for (int position = 0; position < input.size(); position++) {
            Column values = row.column(position);
            Type type = input.field(position).type();
            if (values.type() != type && !type.isText()) {
                return null;
            }
            columns.add(values.type() == type ? values : values.asText().as(type));
        }
        if (reason != null) {
            columns.add(Column.repeat(Type.TEXT, bad.reason(), 1));
        }
        if (column != null) {
            columns.add(Column.repeat(Type.TEXT, bad.column().isEmpty() ? null : bad.column(), 1));
        }
        return row.withColumns(columns);
    }
}
