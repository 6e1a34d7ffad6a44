package dev.samovar.format.json;

import dev.samovar.data.ColumnName;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.format.FileSource;
import dev.samovar.format.Input;
import dev.samovar.format.ReadOptions;
import dev.samovar.format.Table;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Reads JSON: an array, a record in each line, or a `.js` file that assigns a value or passes it to a"
                + " function.",
        example = "{json: data-in/orders.json, path: \"$.orders[*]\", fields: {id: $.id, city: $.customer.city}}",
        details = """
                Without `fields`, every key of any record is a column; the keys of nested objects give names such as \
                `customer.city`, and an array stays JSON text, which `parse-json` can turn into rows. Strings stay \
                text, and numbers stay as they are written. A key that appears twice in one object is a row error, \
                and so is a line of a file of lines that is not valid.

                A `path` of only keys, indexes and `[*]` is followed at any size. For any other, such as `$..item` or \
                a filter, the document is held in memory, and may be as large as 1/32 of the Java heap. A record \
                holds at most 16 MiB, 500 levels and 16,384 columns.""")
public record JsonSource(
        @Doc("The file, or a pattern of files.") String json,

        @Doc("The JSONPath of the records; an array stands for its elements. Without it they are the values at the"
                + " top, or the only array of objects in a single object.")
        @Nullable
        JsonQuery path,

        @Doc("Each column, with a JSONPath in which `$` is the record. Several matches give a JSON array.")
        @Default("{}")
        Map<ColumnName, JsonQuery> fields,

        @Inline ReadOptions options)
        implements FileSource {
    @Override
    public String files() {
        return json;
    }

    @Override
    public boolean namesItsColumns() {
        return false;
    }

    @Override
    public List<Table> read(Input input, Stage stage) {
        JsonFile file = new JsonFile(input, options.charset(stage.run()), stage);
        return List.of(new Table(null, () -> fields.isEmpty() ? file.rows(path) : file.rows(path, fields)));
    }

    @Override
    public Parting parting(Run run) {
        return Parting.FILES;
    }
}
