package dev.samovar.step;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import dev.samovar.spec.Binder;
import dev.samovar.spec.Node;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * How alike the texts of one key column must be.
 *
 * @param column null for the last key column
 */
public record Similar(@Nullable ColumnName column, BigDecimal least) {
    public static final String DESCRIPTION = "a number above 0 and up to 1, or one key column with such a number";

    static final String DOC =
            "Lets the text of the last key column, or with `{name: 0.9}` of that one, differ a little."
                    + " Similarity is 1 less the share of characters that must be added, removed or replaced, so `0.9` allows"
                    + " one in ten. The other key columns must be equal, and the texts that share them are held in memory, at about 400 bytes each.";

    public static Similar read(Node node, Binder binder) {
        if (!(node instanceof Node.Mapping mapping)) {
            return new Similar(null, share(node, binder));
        }
        if (mapping.entries().size() != 1) {
            throw new Mistake(node.place(), "\"similar\" takes one column.", "Join several into one with  set  first.");
        }
        Node.Entry entry = mapping.entries().get(0);
        return new Similar(binder.bind(entry.key(), ColumnName.class), share(entry.value(), binder));
    }

    private static BigDecimal share(Node node, Binder binder) {
        BigDecimal least = binder.bind(node, BigDecimal.class);
        if (least.signum() <= 0 || least.compareTo(BigDecimal.ONE) > 0) {
            throw new Mistake(
                    node.place(), "\"similar\" must be above 0 and at most 1, not " + least + ".", "90% is 0.9.");
        }
        return least;
    }

    /** Which of the key columns it is about. */
    int among(int[] key, Schema schema) {
        int position = column == null ? key[key.length - 1] : schema.positionOf(column);
        Field field = schema.field(position);
        for (int index = key.length - 1; index >= 0; index--) {
            if (key[index] == position && field.type().isText()) {
                return index;
            }
        }
        throw new Mistake(
                Place.NOWHERE,
                "\"similar\" needs a key column of text, and " + Words.quote(field.name()) + " is not one.",
                "Name one, as in  similar: {name: 0.9}");
    }

    /** The key columns with the one at this index last, where a matching expects it. */
    static int[] lastOf(int[] key, int index) {
        int[] moved = key.clone();
        moved[index] = key[key.length - 1];
        moved[key.length - 1] = key[index];
        return moved;
    }
}
