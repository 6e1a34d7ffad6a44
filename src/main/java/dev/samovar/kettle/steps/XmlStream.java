package dev.samovar.kettle.steps;

import dev.samovar.kettle.Form;
import dev.samovar.kettle.KettleField;
import dev.samovar.kettle.KettleStep;
import dev.samovar.kettle.KettleType;
import dev.samovar.kettle.Pipe;
import dev.samovar.kettle.Refusal;
import dev.samovar.kettle.Value;
import dev.samovar.kettle.Xml;
import java.util.ArrayList;
import java.util.List;

/** The step that makes a row of each event of an XML parser. */
final class XmlStream {
    private static final List<Output> OUTPUTS = List.of(
            new Output("RowNumberField", "number", KettleType.INTEGER),
            new Output("DataTypeNumericField", "code", KettleType.INTEGER),
            new Output("DataTypeDescriptionField", "event", KettleType.STRING),
            new Output("XmlLocationLineField", "line", KettleType.INTEGER),
            new Output("XmlLocationColumnField", "column", KettleType.INTEGER),
            new Output("XmlElementIDField", "id", KettleType.INTEGER),
            new Output("XmlParentElementIDField", "parent", KettleType.INTEGER),
            new Output("XmlElementLevelField", "level", KettleType.INTEGER),
            new Output("XmlPathField", "path", KettleType.STRING),
            new Output("XmlParentPathField", "parent-path", KettleType.STRING),
            new Output("XmlDataNameField", "name", KettleType.STRING),
            new Output("XmlDataValueField", "value", KettleType.STRING));

    /** The option holds the field's name, and its switch is the same word after {@code include}. */
    private record Output(String option, String part, KettleType type) {}

    private XmlStream() {}

    static void translate(KettleStep step) {
        Xml options = step.options();
        Refusal.when(
                !step.scope().fixed(options.text("nrRowsToSkip")).matches("0*")
                        || !step.scope().fixed(options.text("rowLimit")).matches("0*"),
                "skipping or limiting the events");
        Refusal.when(!options.flag("includeXmlDataValueField"), "leaving out the values");
        Refusal.when(options.flag("sourceFromInput"), "a document in a field");
        boolean named = step.isLedTo();
        if (named && step.inputNames().isEmpty()) {
            throw new Refusal("no rows arrive to name its files");
        }
        Pipe rows = step.inputOrOneRow();
        String written = options.text("filename");
        Value path = named
                ? rows.field(step.scope().fixed(written)).value()
                : new Value(FilePaths.path(written, step.scope()).expression(), KettleType.STRING);
        String file = rows.helper("document", path).name();
        if (options.flag("includeFilenameField")) {
            rows.append(step.scope().fixed(options.text("filenameField")), path);
        }
        Form parts = new Form();
        Form columns = new Form();
        List<KettleField> fields = new ArrayList<>();
        for (Output output : OUTPUTS) {
            if (options.flag("include" + output.option())) {
                String name = step.scope().fixed(options.text(output.option()));
                parts.and(name, output.part());
                columns.and(name, output.type().counterpart());
                fields.add(new KettleField(name, output.type()));
            }
        }
        Form layout = Form.of("fields", parts)
                .and("columns", columns)
                .andIf(!options.flag("enableTrim"), "strip", false)
                .andAny("encoding", step.text("encoding"));
        new FileRows(step, "xml-events", layout, fields).fromFilesIn(rows, file, true);
        rows.drop(List.of(file));
    }
}
