package dev.samovar.engine;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.Type;
import dev.samovar.flow.BadRow;
import dev.samovar.flow.StreamName;
import dev.samovar.spec.Doc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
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

    /** Bad rows of one batch as the stream takes them; null for those that the step made, which have other columns. */
    public @Nullable Batch rowsOf(List<BadRow> bad, Schema input) {
        Batch batch = bad.get(0).batch();
        if (bad.get(0).fatal() || batch.width() < input.size()) {
            return null;
        }
        Batch rows = batch.select(bad.stream().mapToInt(BadRow::row).toArray());
        List<Column> columns = new ArrayList<>();
        for (int position = 0; position < input.size(); position++) {
            Column values = rows.column(position);
            Type type = input.field(position).type();
            if (values.type() != type && !type.isText()) {
                return null;
            }
            columns.add(values.type() == type ? values : values.asText().as(type));
        }
        if (reason != null) {
            columns.add(texts(bad, BadRow::reason));
        }
        if (column != null) {
            columns.add(texts(bad, BadRow::column));
        }
        return rows.withColumns(columns);
    }

    private static Column texts(List<BadRow> bad, Function<BadRow, String> part) {
        TextBuilder texts = new TextBuilder(Type.TEXT, bad.size());
        for (BadRow row : bad) {
            String text = part.apply(row);
            texts.add(text.isEmpty() ? null : text);
        }
        return texts.build();
    }
}
