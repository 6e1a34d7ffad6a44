package dev.samovar.routetest;

import dev.samovar.format.DeclaredColumns;
import dev.samovar.format.inline.RowsSource;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Node;
import dev.samovar.spec.Verbatim;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows in a test, in one of three forms. A bare text stands for {@code text}, and a bare list for {@code rows}. */
public record Sample(
        @Doc("The content of a file.") @Verbatim @Nullable String text,

        @Doc("The rows, as for the source `rows`.") @Nullable
        List<RowsSource.Row> rows,

        @Doc("A file, from the project's folder.") @Nullable String file,
        @Doc("The types of columns.") @Nullable DeclaredColumns columns,
        Place place) {
    public static final String DESCRIPTION = "text, a list of rows, or a mapping with `text`, `rows` or `file`";

    public Sample {
        if (Stream.of(text, rows, file).filter(Objects::nonNull).count() != 1) {
            throw new Mistake(place, "the rows need exactly one of text, rows and file.", "");
        }
    }

    public static Sample read(Node node, Binder binder) {
        return binder.bindRecord(spelledOut(node), Sample.class);
    }

    static Node.Mapping spelledOut(Node node) {
        if (node instanceof Node.Mapping mapping) {
            return mapping;
        }
        Node.Scalar key = new Node.Scalar(node instanceof Node.Sequence ? "rows" : "text", node.place());
        return new Node.Mapping(List.of(new Node.Entry(key, node)), node.place());
    }

    /** Whether it says nothing about the order of the columns. */
    boolean isOfMappings() {
        return rows != null && (rows.isEmpty() || rows.get(0).names() != null);
    }
}
