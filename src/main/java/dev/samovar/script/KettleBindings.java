package dev.samovar.script;

import dev.samovar.data.BadValue;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.database.Database;
import dev.samovar.database.DatabaseName;
import dev.samovar.flow.Handover;
import dev.samovar.flow.Run;
import dev.samovar.problem.Words;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Scriptable;

/** Rows as Kettle's JavaScript step shows them, and its functions that reach beyond their arguments. */
final class KettleBindings implements Execution.Bindings {
    private static final int SKIP = 1;
    private static final int ABORT = -1;
    private static final int ERROR = -2;
    private static final String STATUS = "trans_Status";

    private final Execution execution;
    private final ScriptStep step;
    private final Globals globals;
    private final int[] mentioned;
    private final Map<String, String> variables = new HashMap<>();
    private List<@Nullable Object> current = List.of();
    private long read;
    private long written;
    private boolean hasStatus;
    private boolean aborted;

    KettleBindings(Execution execution, ScriptStep step) {
        this.execution = execution;
        this.step = step;
        globals = execution.globals();
        mentioned = execution.columnsMentioned();
        Map.of("CONTINUE", 0, "SKIP", SKIP, "ABORT", ABORT, "ERROR", ERROR)
                .forEach((name, value) -> globals.put(name + "_TRANSFORMATION", value));
        KettleTexts.define(globals);
        KettleDates.define(globals);
        defineRows();
        defineSurroundings(execution.stage().run());
    }

    private void defineRows() {
        Scriptable input = describe(execution.input());
        Scriptable output = describe(execution.output());
        globals.put("rowMeta", input);
        globals.define("getInputRowMeta", call -> input);
        globals.define("getOutputRowMeta", call -> output);
        globals.define("getProcessCount", call -> switch (call.text(0).toLowerCase(Locale.ROOT)) {
            case "r" -> read;
            case "w" -> written;
            default -> 0L;
        });
        globals.define("createRowCopy", call -> current);
        globals.define("putRow", call -> {
            if (!(call.get(0) instanceof List<?> row)) {
                throw new IllegalArgumentException("it needs a row, as createRowCopy makes it");
            }
            Map<Integer, @Nullable Object> values = new HashMap<>();
            for (int position = 0; position < execution.output().size(); position++) {
                Object value = position < row.size() ? row.get(position) : null;
                // An untouched value is copied, since a script's numbers and dates are less exact than ours.
                boolean same = position < current.size()
                        && execution.isInput(position)
                        && Objects.equals(value, current.get(position));
                if (!same) {
                    values.put(position, value);
                }
            }
            execution.emit(values);
            written++;
            return null;
        });
    }

    private Scriptable describe(Schema schema) {
        Scriptable meta = globals.newObject();
        List<String> lower = schema.names().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        globals.define(meta, "size", call -> (long) schema.size());
        globals.define(meta, "getFieldNames", call -> schema.names());
        globals.define(
                meta, "indexOfValue", call -> (long) lower.indexOf(call.text(0).toLowerCase(Locale.ROOT)));
        globals.define(meta, "getString", call -> {
            Object value = call.get(0) instanceof List<?> row ? row.get(call.integer(1)) : null;
            return value == null ? null : Context.toString(value);
        });
        globals.define(meta, "getValueMeta", call -> {
            Field field = schema.field(call.integer(0));
            Scriptable one = globals.newObject();
            globals.define(one, "getName", none -> field.name());
            globals.define(one, "getTypeDesc", none -> typeName(field.type()));
            globals.define(one, "getString", value -> value.isAbsent(0) ? null : value.text(0));
            return one;
        });
        return meta;
    }

    private static String typeName(Type type) {
        return switch (type) {
            case CELL, TEXT -> "String";
            case INTEGER -> "Integer";
            case DECIMAL -> "BigNumber";
            case DOUBLE -> "Number";
            case BOOLEAN -> "Boolean";
            case DATE, TIME, TIMESTAMP, INSTANT -> "Date";
            case BINARY -> "Binary";
        };
    }

    private void defineSurroundings(Run run) {
        variables.putAll(run.parameters());
        variables.putAll(step.variables());
        // A variable without a value stands for itself.
        variables.entrySet().removeIf(variable -> variable.getValue().equals("${" + variable.getKey() + "}"));
        globals.define("getVariable", call -> variables.getOrDefault(call.text(0), call.text(1)));
        globals.define("getEnvironmentVar", call -> variables.getOrDefault(call.text(0), ""));
        globals.define("getTransformationName", call -> variables.get("Internal.Transformation.Name"));
        for (String name : List.of("setVariable", "setEnvironmentVar")) {
            globals.define(name, call -> {
                run.handover().set(call.text(0), call.text(1), reachOf(call.count() > 2 ? call.text(2) : "s"));
                variables.put(call.text(0), call.text(1));
                return null;
            });
        }
        // Without Spoon, Kettle shows no alert either.
        globals.define("Alert", call -> "");
        globals.define(
                "writeToLog",
                2,
                null,
                call -> call.count() > 1 && call.text(0).matches("(?i)[bem]") ? say(call.text(1)) : null);
        globals.define("print", call -> say(call.text(0)));
        globals.define("println", call -> say(call.count() == 0 ? "" : call.text(0)));
        globals.define("fireToDB", call -> query(call.text(0), call.text(1)));
    }

    private static Handover.Reach reachOf(String scope) {
        return scope.equals("p")
                ? Handover.Reach.PARENT
                : scope.equals("g") ? Handover.Reach.GRANDPARENT : Handover.Reach.ALL;
    }

    private String say(String message) {
        execution.say(message);
        return "";
    }

    private List<List<@Nullable Object>> query(String connection, String sql) {
        DatabaseName name = step.connections().get(connection);
        if (name == null) {
            throw new IllegalArgumentException(Words.quote(connection) + " is not among the step's connections");
        }
        Database database = name.in(execution.stage().run());
        try (Connection open = database.connectToRead(step.place());
                Statement statement = open.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    Object value = result.getObject(column);
                    row.add(
                            value == null || value instanceof Number || value instanceof Boolean
                                    ? value
                                    : result.getString(column));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalArgumentException(database.reason(e), e);
        }
    }

    @Override
    public void enter(IntFunction<@Nullable Object> row) {
        read++;
        if (execution.mentions("row") || execution.mentions("createRowCopy")) {
            current = IntStream.range(0, execution.input().size())
                    .mapToObj(position -> globals.values().toJs(row.apply(position)))
                    .toList();
            globals.put("row", globals.values().toJs(current));
        }
        for (int position : mentioned) {
            Field field = execution.input().field(position);
            Object value = globals.values().toJs(row.apply(position));
            // Kettle hands over objects, so two fields are never == each other. Scripts have been written to that.
            globals.put(
                    field.name(),
                    step.dialect() == ScriptStep.Dialect.KETTLE_COMPATIBLE
                            ? new KettleValue(globals, value, field.type() == Type.INTEGER)
                            : value == null ? null : Context.toObject(value, globals.scope()));
        }
    }

    @Override
    public boolean keeps() {
        // Kettle heeds the status only if the first row has set it.
        hasStatus |= read == 1 && globals.scope().has(STATUS, globals.scope());
        int status = hasStatus ? (int) Context.toNumber(globals.get(STATUS)) : 0;
        if (status == ERROR && !aborted) {
            throw BadValue.fatal("the script has set trans_Status to ERROR_TRANSFORMATION");
        }
        aborted |= status == ABORT;
        boolean keeps = status == 0 && !aborted;
        written += keeps ? 1 : 0;
        return keeps;
    }
}
