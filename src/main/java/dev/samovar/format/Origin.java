package dev.samovar.format;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.spec.Doc;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of the columns that say where a row came from. */
public record Origin(
        @Doc("The column for the file's path within the project.") @Nullable
        String file,

        @Doc("The column for the sheet's name.") @Nullable String sheet,

        @Doc("The column for the line or row, from 1.") @Nullable
        String line) {
    Schema addTo(Schema schema) {
        List<Field> added = new ArrayList<>();
        if (file != null) {
            added.add(new Field(file, Type.TEXT));
        }
        if (sheet != null) {
            added.add(new Field(sheet, Type.TEXT));
        }
        if (line != null) {
            added.add(new Field(line, Type.INTEGER));
        }
        return schema.plus(added);
    }

    Batch addTo(Batch batch, String fileName, @Nullable String sheetName) {
        List<Column> added = new ArrayList<>();
        if (file != null) {
            added.add(Column.repeat(Type.TEXT, fileName, batch.size()));
        }
        if (sheet != null) {
            added.add(Column.repeat(Type.TEXT, sheetName, batch.size()));
        }
        if (line != null) {
            long[] lines = new long[batch.size()];
            for (int row = 0; row < lines.length; row++) {
                lines[row] = Origins.lineOf(batch.origins().placeAt(row));
            }
            added.add(new LongColumn(Type.INTEGER, lines, null));
        }
        return batch.plus(added);
    }
}
