package dev.samovar.format.xml;

import dev.samovar.data.ColumnName;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.format.document.ColumnParsing;
import dev.samovar.format.document.Records;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import java.io.InputStream;
import java.util.Map;

@Kind(
        summary = "Makes a row for each record of the XML in a column.",
        example = "parse-xml: {column: payload, path: /order/item, fields: {sku: \"@sku\", quantity: qty}}",
        details = "Paths and values are those of the `xml` source. A null, or a document without records, gives one"
                + " row whose fields are null. Text that is not valid XML is a row error.")
public record ParseXml(
        @Doc("The column that holds the documents.") ColumnName column,

        @Doc("The XPath of the records; the default is the root element.") @Default("/*")
        XmlQuery path,

        @Doc("Each column to add or replace, with an XPath from the record.") @NotEmpty
        Map<ColumnName, XmlQuery> fields)
        implements Step {
    @Override
    public Rows bind(Rows input, Stage stage) {
        Queries queries = new Queries(path, fields);
        return ColumnParsing.bind(
                input, column, fields.keySet(), (text, length, records) -> read(text, queries, records), stage);
    }

    private static void read(InputStream document, Queries queries, Records records) {
        XmlRecords cursor = queries.recordsOf(new XmlText(
                document, "", 0, fault -> new Failure(Place.NOWHERE, "it has a character that XML cannot hold.", "")));
        while (cursor.next()) {
            records.begin(0);
            queries.fill(cursor, records);
        }
    }

    @Override
    public Need need() {
        return Need.Plain.ANY_ROWS;
    }
}
