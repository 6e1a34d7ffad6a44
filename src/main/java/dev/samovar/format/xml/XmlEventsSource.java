package dev.samovar.format.xml;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.format.FileSource;
import dev.samovar.format.Input;
import dev.samovar.format.ReadOptions;
import dev.samovar.format.Table;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Inline;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import java.util.List;
import java.util.Map;

@Kind(
        summary = "Reads XML of unknown shape, a row for each tag, attribute and text.",
        example = "{xml-events: data-in/shop.xml, fields: {at: path, what: event, text: value}}",
        details = """
                `event` is `START_DOCUMENT`, `START_ELEMENT`, `ATTRIBUTE`, `CHARACTERS`, `END_ELEMENT` or \
                `END_DOCUMENT`, and `code` is its number in StAX. `number` counts the rows of a file, and `id` its \
                elements; the document itself has the id and level 0. Names have no prefix. The limits are those of `xml`.""")
public record XmlEventsSource(
        @Doc("The file, or a pattern of files.") String xmlEvents,

        @Doc("Each column, with what it tells of the event.") @NotEmpty
        Map<ColumnName, Part> fields,

        @Doc("Whether texts lose the white space at their ends. One that is then empty gives no row.") @Default("true")
        boolean strip,

        @Inline ReadOptions options)
        implements FileSource {
    /** Something about an event. */
    public enum Part {
        NUMBER(Type.INTEGER),
        CODE(Type.INTEGER),
        EVENT(Type.TEXT),
        LINE(Type.INTEGER),
        COLUMN(Type.INTEGER),
        ID(Type.INTEGER),
        PARENT(Type.INTEGER),
        LEVEL(Type.INTEGER),
        PATH(Type.TEXT),
        PARENT_PATH(Type.TEXT),
        NAME(Type.TEXT),
        VALUE(Type.TEXT);

        private final Type type;

        Part(Type type) {
            this.type = type;
        }

        public Type type() {
            return type;
        }
    }

    @Override
    public String files() {
        return xmlEvents;
    }

    @Override
    public List<Table> read(Input input, Stage stage) {
        Schema schema = new Schema(fields.entrySet().stream()
                .map(field -> new Field(field.getKey().name(), field.getValue().type()))
                .toList());
        return List.of(new Table(
                null,
                () -> new Rows(
                        schema,
                        new XmlEvents(new XmlFile(input, options, stage), List.copyOf(fields.values()), strip))));
    }
}
