package dev.samovar.database;

import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import java.util.List;

/** A column of a table or of a query's result. */
public record TableColumn(String name, SqlType type, boolean nullable) {
    Field field() {
        return new Field(name, type.type());
    }

    static Schema schemaOf(List<TableColumn> columns) {
        return new Schema(columns.stream().map(TableColumn::field).toList());
    }

    static List<String> namesOf(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::name).toList();
    }
}
