package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.problem.Mistake;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Node;
import java.util.List;

/**
 * Some columns by name, or all. A column that is called {@code all} is written {@code [all]}.
 *
 * @param names empty for all
 */
public record Columns(List<ColumnName> names) {
    public static final String DESCRIPTION = "`all` or a list of columns";

    public static Columns read(Node node, Binder binder) {
        if (node instanceof Node.Scalar word && "all".equals(word.text())) {
            return new Columns(List.of());
        }
        List<ColumnName> names = binder.bindList(node, ColumnName.class);
        if (names.isEmpty()) {
            throw new Mistake(node.place(), "the list of columns is empty.", "Name some, or write  all");
        }
        return new Columns(names);
    }

    public int[] positionsIn(Schema schema) {
        return names.isEmpty() ? Selection.range(0, schema.size()) : schema.positionsOf(names);
    }
}
