package dev.samovar.format.bindy;

import dev.samovar.data.BadValue;
import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Conversion;
import dev.samovar.data.Schema;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Verdicts;
import dev.samovar.format.FileTarget;
import dev.samovar.format.Output;
import dev.samovar.format.TextWriter;
import dev.samovar.format.WriteOptions;
import dev.samovar.format.lines.LineFile;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Named;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Writes text whose records are described by a Camel Bindy class.",
        example = "{bindy: data-out/orders.txt, class: com.acme.Order}",
        details = "Each `@DataField` takes the column of its name; other columns are not written. A value that its"
                + " field cannot hold is a row error. Header and footer records of fixed-length classes are not"
                + " written.")
public record BindyTarget(
        @Doc("The file.") String bindy,

        @Doc("The full name of the class, which lies in a jar in `lib/`.") @Named("class")
        String className,

        @Doc("The encoding. The default is the project's.") @Nullable
        Charset encoding,

        @Inline WriteOptions options)
        implements FileTarget {
    @Override
    public String path() {
        return bindy;
    }

    @Override
    public void check(Schema schema, Stage stage) {
        FileTarget.super.check(schema, stage);
        positions(Model.named(className, stage), schema, stage);
    }

    private static int[] positions(Model model, Schema schema, Stage stage) {
        return schema.positionsOf(model.schema().names().stream()
                .map(name -> new ColumnName(name, stage.place()))
                .toList());
    }

    @Override
    public long write(Rows rows, Output output, Stage stage) {
        Model model = Model.named(className, stage);
        Rows fields = rows.project(positions(model, rows.schema(), stage));
        ZoneId zone = stage.run().now().getZone();
        TextWriter writer = new TextWriter(output, encoding, stage);
        writer.write(model.header());
        Rows lines = stage.each(
                fields,
                Schema.ofCells(List.of("record")),
                (batch, verdicts) -> batch.withColumns(List.of(lines(model, batch, fields.schema(), zone, verdicts))));
        return writer.write(lines, (batch, out) -> {
            for (int row = 0; row < batch.size(); row++) {
                batch.column(0).write(row, out);
            }
        });
    }

    private static Column lines(Model model, Batch batch, Schema schema, ZoneId zone, Verdicts verdicts) {
        List<Column> typed = new ArrayList<>();
        for (Property property : model.properties()) {
            int position = typed.size();
            typed.add(new Conversion(schema.field(position), property.type(), zone)
                    .apply(batch.column(position), verdicts));
        }
        TextBuilder lines = new TextBuilder(Type.CELL, batch.size());
        for (int row = 0; row < batch.size(); row++) {
            Map<String, Object> objects = model.newObjects();
            String column = "";
            try {
                for (int position = 0; position < typed.size(); position++) {
                    column = schema.field(position).name();
                    if (typed.get(position) instanceof TextColumn text) {
                        LineFile.requireOneLine(text, row);
                        model.requireSeparable(text.string(row));
                    }
                    model.properties()
                            .get(position)
                            .set(objects, typed.get(position).get(row));
                }
                column = "";
                lines.add(model.write(objects));
            } catch (BadValue bad) {
                bad.report(verdicts, row, column);
                lines.addNull();
            }
        }
        return lines.build();
    }
}
