package dev.samovar.database;

import dev.samovar.data.Selection;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Words;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Where some rows go.
 *
 * @param all every column of the table
 * @param columns those that the rows have, in their order
 * @param key positions among those; none where rows are only added
 * @param insertOnly those that an update leaves as they are
 */
@SuppressWarnings("ArrayRecordComponent")
public record Load(
        Connection connection,
        Dialect dialect,
        TableName table,
        List<TableColumn> all,
        List<TableColumn> columns,
        int[] key,
        Stage stage,
        List<TableColumn> insertOnly) {
    Load(
            Connection connection,
            Dialect dialect,
            TableName table,
            List<TableColumn> all,
            List<TableColumn> columns,
            int[] key,
            Stage stage) {
        this(connection, dialect, table, all, columns, key, stage, List.of());
    }

    String quotedTable() {
        return dialect.quote(table);
    }

    /** Such as {@code people (id, name)}. */
    String tableAndColumns() {
        return quotedTable() + " (" + dialect.quote(TableColumn.namesOf(columns)) + ")";
    }

    List<String> keyNames() {
        return Arrays.stream(key)
                .mapToObj(position -> columns.get(position).name())
                .toList();
    }

    int[] allPositions() {
        return Selection.range(0, columns.size());
    }

    /** What an update sets. With only a key, it sets that, to learn whether the row is there. */
    int[] updated() {
        int[] others = Arrays.stream(TableColumn.schemaOf(columns).positionsExcept(key))
                .filter(position -> !insertOnly.contains(columns.get(position)))
                .toArray();
        return others.length == 0 ? key : others;
    }

    /** Spells something for each of these columns, given its quoted name. */
    String join(int[] positions, UnaryOperator<String> spelling, String separator) {
        return Arrays.stream(positions)
                .mapToObj(position ->
                        spelling.apply(dialect.quote(columns.get(position).name())))
                .collect(Collectors.joining(separator));
    }

    /** Whether rows are found by their key without reading the whole table. */
    boolean keyIsIndexed() throws SQLException {
        return dialect.indexes(connection, table).stream()
                .anyMatch(index -> keyNames().contains(index.columns().get(0)));
    }

    /** Tells the user something about the table. */
    void say(String message) {
        stage.run().say(stage.place().say("table " + Words.quote(table.toString()) + ": " + message));
    }
}
