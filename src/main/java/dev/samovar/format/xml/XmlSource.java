package dev.samovar.format.xml;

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
        summary = "Reads XML, a row for each element that a path finds.",
        example = "{xml: data-in/shop.xml, path: /shop/book, fields: {id: \"@id\", stock: store/stock}}",
        details = """
                A name without a prefix fits in any namespace, and prefixes are those of the document. Without \
                `fields`, every attribute and text of any record is a column, with names such as `store.stock`, \
                and `author_2` for an element that repeats. A field with several different values is a row error: \
                write `author[1]` or `string-join(author, '; ')`. The encoding is the one that the file declares, \
                unless `encoding` is given.

                Plain paths are followed at any size: names, `*`, `//` and `[@name='value']`, and in fields also \
                `[2]`, `@name`, `../@name`, `text()` and `string-join`. For any other XPath the document is held in \
                memory, and may be as large as 1/16 of the Java heap. A record holds at most 16 MiB, 500 levels and \
                16,384 columns.

                External DTDs and entities are never loaded. A document's own entities may be used 2,000,000 times, \
                and may grow it to 10 times its size.""")
public record XmlSource(
        @Doc("The file, or a pattern of files.") String xml,

        @Doc("The XPath of the records; one that starts with a name finds it at any depth. Without it they are the"
                + " outermost elements that repeat.")
        @Nullable
        XmlQuery path,

        @Doc("Each column, with an XPath from the record.") @Default("{}")
        Map<ColumnName, XmlQuery> fields,

        @Inline ReadOptions options)
        implements FileSource {
    @Override
    public String files() {
        return xml;
    }

    @Override
    public boolean namesItsColumns() {
        return false;
    }

    @Override
    public List<Table> read(Input input, Stage stage) {
        return List.of(new Table(null, () -> new XmlFile(input, options, stage).rows(path, fields)));
    }

    @Override
    public Parting parting(Run run) {
        return Parting.FILES;
    }
}
