package dev.samovar.format;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.expression.TextFormat;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import java.time.ZoneId;
import java.util.Map;

/** The {@code formats} of a text target. */
public final class ColumnFormats {
    private ColumnFormats() {}

    /** The rows with those columns as text, in their patterns. */
    public static Rows apply(Map<ColumnName, TextFormat> formats, Rows rows, Stage stage) {
        ZoneId zone = stage.run().now().getZone();
        Rows formatted = rows;
        for (Map.Entry<ColumnName, TextFormat> entry : formats.entrySet()) {
            Schema schema = formatted.schema();
            int position = schema.positionOf(entry.getKey());
            Field from = schema.field(position);
            formatted = stage.each(
                    formatted,
                    schema.with(position, from.retyped(Type.TEXT)),
                    (batch, verdicts) ->
                            batch.with(position, entry.getValue().apply(batch.column(position), from, zone, verdicts)));
        }
        return formatted;
    }
}
