package dev.samovar.expression;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.Field;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Schema;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.problem.Place;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates formulas over a few columns. A failed row gives "!" and its reason, and null gives "null". */
final class Trial {
    static final ZonedDateTime NOW = ZonedDateTime.parse("2024-03-10T08:30:15+08:00[Asia/Shanghai]");

    private final List<Field> fields = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private final Map<String, String> parameters = new HashMap<>();
    private long seed = 1;

    Trial cells(String name, @Nullable String... values) {
        return column(new Field(name, Type.CELL), TextColumn.ofCells(Arrays.asList(values)));
    }

    Trial typed(String name, Type type, @Nullable Object... values) {
        ColumnBuilder column = ColumnBuilder.of(type, values.length);
        Arrays.asList(values).forEach(column::add);
        return column(new Field(name, type), column.build());
    }

    Trial column(Field field, Column column) {
        fields.add(field);
        columns.add(column);
        return this;
    }

    Trial parameter(String name, String value) {
        parameters.put(name, value);
        return this;
    }

    Trial seed(long newSeed) {
        seed = newSeed;
        return this;
    }

    Scope scope() {
        return new Scope(new Schema(fields), parameters, NOW, () -> seed++);
    }

    Expression bind(String formula) {
        return scope().bind(Formula.of(formula, new Place("route.yaml", 3)));
    }

    List<String> all(String formula) {
        int size = columns.isEmpty() ? 1 : columns.get(0).size();
        Map<Integer, String> failures = new HashMap<>();
        RowErrors.Handler note = (row, column, reason) -> failures.putIfAbsent(row, "!" + reason);
        Expression expression = bind(formula);
        Column result = expression.evaluate(Batch.read(size, columns, new long[size]), RowErrors.of(note, note));
        if (result.type() != expression.type() || result.size() != size) {
            throw new AssertionError(
                    formula + " gave " + result.size() + " of " + result.type() + " for " + expression.type());
        }
        List<String> results = new ArrayList<>();
        for (int row = 0; row < size; row++) {
            results.add(failures.getOrDefault(row, String.valueOf(result.text(row))));
        }
        return results;
    }

    String one(String formula) {
        return all(formula).get(0);
    }
}
