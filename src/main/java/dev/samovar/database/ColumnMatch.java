package dev.samovar.database;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.database.TableTarget.Mode;
import dev.samovar.database.TableTarget.NewColumns;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the columns of some rows meet those of a target's table. What does not fit is a Mistake. */
record ColumnMatch(TableTarget target, Schema schema, Place place) {
    /** The flag of mode {@code sync} is no column of the table. */
    static ColumnMatch of(TableTarget target, Schema input, Place place) {
        int[] written = target.mode() == Mode.SYNC
                ? input.positionsExcept(input.positionOf(target.flag()))
                : input.positionsExcept();
        return new ColumnMatch(target, input.project(written), place);
    }

    /** The positions of the key. The table is null if it is yet to be made. */
    int[] keyOf(@Nullable TableName table, Catalogue catalogue) throws SQLException {
        if (!target.key().isEmpty() || !target.mode().needsKey()) {
            return schema.positionsOf(target.key());
        }
        List<String> primary = table == null ? List.of() : catalogue.primaryKey(table);
        if (primary.isEmpty()) {
            throw new Mistake(
                    place,
                    "table " + Words.quote(target.table())
                            + (table == null ? " is not there yet" : " has no primary key")
                            + ", and this mode must tell which row is which.",
                    "Name the columns that do, as in  key: [" + schema.field(0).name() + "]");
        }
        return schema.positionsOf(
                primary.stream().map(name -> new ColumnName(name, place)).toList());
    }

    /** The input's columns that have to be added to the table. */
    int[] lackingIn(TableName table, int[] key, Catalogue catalogue) throws SQLException {
        Schema theirs = TableColumn.schemaOf(catalogue.columns(table));
        Selection lacking = new Selection(schema.size());
        for (int position = 0; position < schema.size(); position++) {
            String name = schema.field(position).name();
            boolean needed =
                    contains(key, position) || (target.mode() != Mode.DELETE && target.columns() == NewColumns.MATCH);
            if (theirs.find(name) >= 0 || target.leavesOut(schema.field(position))) {
                continue;
            }
            if (needed) {
                String hint = Words.didYouMean(name, theirs.names());
                throw new Mistake(
                        place,
                        "table " + Words.quote(table.toString()) + " has no column " + Words.quote(name) + ". It has "
                                + theirs + ".",
                        hint.isEmpty() && !contains(key, position)
                                ? "Drop or rename the column, or have it added with  columns: add"
                                : hint);
            }
            lacking.addIf(position, target.mode() != Mode.DELETE && target.columns() == NewColumns.ADD);
        }
        return lacking.toArray();
    }

    static boolean contains(int[] positions, int position) {
        return Arrays.stream(positions).anyMatch(other -> other == position);
    }
}
