package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.problem.Mistake;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Node;
import java.util.ArrayList;
import java.util.List;

/** Columns that each go with another name. In a list, each goes with its own. */
public record ColumnPairs(List<ColumnName> keys, List<ColumnName> values) {
    public static final String DESCRIPTION = "a list of columns, or a mapping from column to column";

    public static ColumnPairs read(Node node, Binder binder) {
        List<ColumnName> keys = new ArrayList<>();
        List<ColumnName> values = new ArrayList<>();
        for (Node item : node instanceof Node.Sequence list ? list.items() : List.of(node)) {
            if (item instanceof Node.Mapping mapping) {
                for (Node.Entry entry : mapping.entries()) {
                    keys.add(binder.bind(entry.key(), ColumnName.class));
                    values.add(binder.bind(entry.value(), ColumnName.class));
                }
            } else {
                keys.add(binder.bind(item, ColumnName.class));
                values.add(keys.get(keys.size() - 1));
            }
        }
        if (keys.isEmpty()) {
            throw new Mistake(node.place(), "the list of columns is empty.", "Name at least one.");
        }
        return new ColumnPairs(keys, values);
    }
}
