package dev.samovar.kettle.steps;

import dev.samovar.kettle.Expr;
import dev.samovar.kettle.Fields;
import dev.samovar.kettle.Form;
import dev.samovar.kettle.KettleField;
import dev.samovar.kettle.KettleStep;
import dev.samovar.kettle.KettleType;
import dev.samovar.kettle.Pipe;
import dev.samovar.kettle.Refusal;
import dev.samovar.kettle.Template;
import dev.samovar.kettle.Value;
import dev.samovar.kettle.Xml;
import java.util.ArrayList;
import java.util.List;

/** What all steps that read files share: where the files come from, the fields that tell of them, and the limit. */
final class FileRows {
    private static final List<String> OTHER_FACTS = List.of(
            "hiddenFieldName",
            "lastModificationTimeFieldName",
            "uriNameFieldName",
            "rootUriNameFieldName",
            "sizeFieldName");

    private final KettleStep step;
    private final String kind;
    private final Form layout;
    private final List<KettleField> fields;
    private String pathField = "";
    private String sheetField = "";

    /** The layout is all options of the source but for its files. */
    FileRows(KettleStep step, String kind, Form layout, List<KettleField> fields) {
        this.step = step;
        this.kind = kind;
        this.layout = layout;
        this.fields = new ArrayList<>(fields);
        step.options().ignore("addresultfile", "isaddresult", "IsIgnoreEmptyFile", "doNotFailIfNoFile");
        Refusal.when(
                !step.options().text(OTHER_FACTS.toArray(new String[0])).isEmpty(),
                "a field for the file's size, time or URI");
    }

    FileRows withPath(String field) {
        pathField = field;
        return this;
    }

    FileRows withSheet(String field) {
        sheetField = field;
        return this;
    }

    private boolean needsPath() {
        return !pathField.isEmpty()
                || step.options().flag("rownumByFile", "resetrownumber")
                || !step.options()
                        .text("shortFileFieldName", "pathFieldName", "extensionFieldName")
                        .isEmpty();
    }

    private Form options() {
        Fields all = Fields.of(fields);
        Form origin = new Form();
        if (needsPath()) {
            origin.and(
                    "file", all.add(new KettleField("_path", KettleType.STRING)).name());
        }
        if (!sheetField.isEmpty()) {
            origin.and(
                    "sheet",
                    all.add(new KettleField(sheetField, KettleType.STRING)).name());
        }
        fields.clear();
        fields.addAll(all.known());
        return new Form().andAll(layout).andAny("origin", origin);
    }

    /** Reads the files of the step's list. */
    void fromList() {
        from(FilePaths.listed(step, kind));
    }

    void from(List<Form> files) {
        Form options = options();
        Pipe rows = step.source(files.get(0).andAll(options), Fields.of(fields));
        if (files.size() > 1) {
            rows.add(
                    "union",
                    files.stream().skip(1).map(more -> more.andAll(options)).toList());
        }
    }

    /** Reads the file that each row names; the row's own fields may stay. */
    void fromFilesIn(Pipe rows, String field, boolean keep) {
        Form source = Form.of(kind, Expr.raw("${value}")).andAll(options());
        Expr path = rows.field(field).column();
        for (String variable : step.variablesInRows()) {
            path = path.in("replace", variable, step.scope().text(variable).expression());
        }
        boolean expanded = !path.equals(rows.field(field).column());
        String each = (expanded ? rows.helper("file", new Value(path, KettleType.STRING)) : rows.field(field)).name();
        rows.add("read", Form.of("each", each).andIf(!keep, "keep", false).and("from", source));
        if (!keep) {
            rows.fields().reset(List.of());
        }
        for (KettleField read : fields) {
            Refusal.when(rows.fields().has(read.name()), "a field with the name of one that is there");
            rows.fields().add(read);
        }
        rows.drop(expanded && keep ? List.of(each) : List.of());
    }

    /** Adds the row's number, if the field for it has a name, and what tells of the file. Then applies the limit. */
    void number(String field, boolean byFile) {
        Xml options = step.options();
        Pipe rows = step.input();
        Value path = new Value(Expr.column("_path"), KettleType.STRING);
        if (!pathField.isEmpty()) {
            rows.append(pathField, path);
        }
        if (!field.isEmpty()) {
            String name = rows.fields()
                    .add(new KettleField(field, KettleType.INTEGER))
                    .name();
            Form counted = Form.of("by", "_path").and("compute", Form.of(name, Expr.call("row_number")));
            rows.add(byFile ? "window" : "sequence", byFile ? counted : name);
        }
        describe(rows, options.text("shortFileFieldName"), "([^/]*)$");
        describe(rows, options.text("extensionFieldName"), "\\.([^./]*)$");
        describe(rows, options.text("pathFieldName"), "^(.*)/");
        rows.drop(needsPath() ? List.of("_path") : List.of());
        Template limit = step.scope().number(options.text("limit"), 0);
        if (Long.parseLong(limit.fixed()) > 0) {
            rows.add("limit", limit);
        }
    }

    private static void describe(Pipe rows, String field, String pattern) {
        if (!field.isEmpty()) {
            rows.append(field, new Value(Expr.column("_path").in("regexp_extract", pattern, 1), KettleType.STRING));
        }
    }
}
