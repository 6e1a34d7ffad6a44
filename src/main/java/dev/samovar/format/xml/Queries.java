package dev.samovar.format.xml;

import dev.samovar.data.BadValue;
import dev.samovar.data.ColumnName;
import dev.samovar.format.document.Documents;
import dev.samovar.format.document.Records;
import dev.samovar.problem.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A path and its fields, for any number of documents and threads. */
final class Queries {
    private final XmlQuery path;
    private final List<String> names;
    private final List<XmlQuery> fields;
    private final int levelsAbove;
    private final String recordName;
    private final Function<XmlText, XmlRecords> opener;

    Queries(XmlQuery path, Map<ColumnName, XmlQuery> fields) {
        this.path = path.fromTop();
        this.names = Documents.names(fields);
        this.fields = List.copyOf(fields.values());
        PlainPath plain = this.path.asRecordPath();
        if (plain != null && this.fields.stream().allMatch(XmlQuery::isPlainField)) {
            this.opener = text -> new RecordWalker(text, plain);
            String last = plain.steps().get(plain.steps().size() - 1).name();
            boolean anyDepth = plain.hasAnyDepth();
            this.levelsAbove = !anyDepth ? plain.steps().size() - 1 : last.equals("*") ? 0 : Documents.DEEPEST;
            this.recordName = anyDepth ? Element.local(last) : "";
        } else {
            Saxon saxon = new Saxon();
            this.opener = text -> saxon.read(text, this.path);
            this.levelsAbove = 0;
            this.recordName = "";
        }
    }

    XmlQuery path() {
        return path;
    }

    /** The most elements that a record lies within, or 0 if a document cannot be cut between its records. */
    int levelsAbove() {
        return levelsAbove;
    }

    /** The local name of records that may lie at any depth, or else empty. */
    String recordName() {
        return recordName;
    }

    XmlRecords recordsOf(XmlText text) {
        return opener.apply(text);
    }

    /** Sets the cells of the current record. */
    void fill(XmlRecords cursor, Records records) {
        List<String> values = new ArrayList<>(2);
        for (int column = 0; column < fields.size(); column++) {
            values.clear();
            try {
                cursor.collect(fields.get(column), values);
                if (!values.isEmpty()) {
                    records.set(column, values.get(0));
                    requireOne(fields.get(column), values);
                }
            } catch (BadValue bad) {
                records.fail(names.get(column), String.valueOf(bad.getMessage()), null);
            }
        }
    }

    /** XPath would take the first, and lose the others without a word. */
    private static void requireOne(XmlQuery field, List<String> values) {
        for (int i = 1; i < values.size(); i++) {
            if (!values.get(i).equals(values.get(0))) {
                String first = field.text().matches("[^/@(]+") ? field + "[1]" : "(" + field + ")[1]";
                throw new BadValue(field + " has " + values.size() + " values here, such as "
                        + Words.quote(values.get(0)) + " and " + Words.quote(values.get(i)) + ". Take the first with  "
                        + first + "  or all with  string-join(" + field + ", '; ')");
            }
        }
    }
}
