package dev.samovar.script;

import dev.samovar.data.Schema;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;

/** Columns as ordinary values of JavaScript, with {@code drop}, {@code emit} and {@code log}. */
final class PlainBindings implements Execution.Bindings {
    private final Execution execution;
    private final Globals globals;
    private final int[] mentioned;
    private final List<String> added;
    private boolean dropped;

    PlainBindings(Execution execution) {
        this.execution = execution;
        globals = execution.globals();
        mentioned = execution.columnsMentioned();
        added = List.copyOf(execution.variablesSet());
        Scriptable parameters = globals.newObject();
        execution.stage().run().parameters().forEach((name, value) -> parameters.put(name, parameters, value));
        globals.put("params", parameters);
        globals.define("drop", call -> dropped = true);
        globals.define("emit", call -> {
            execution.emit();
            return null;
        });
        globals.define("log", call -> {
            execution.say(call.text(0));
            return null;
        });
    }

    @Override
    public void enter(IntFunction<@Nullable Object> row) {
        Schema input = execution.input();
        dropped = false;
        added.forEach(variable -> globals.put(variable, null));
        if (execution.mentions("row")) {
            Scriptable all = globals.newObject();
            for (int position = 0; position < input.size(); position++) {
                ScriptRuntime.setObjectElem(
                        all,
                        input.field(position).name(),
                        globals.values().toJs(row.apply(position)),
                        Context.getCurrentContext());
            }
            globals.put("row", all);
        }
        for (int position : mentioned) {
            globals.put(input.field(position).name(), globals.values().toJs(row.apply(position)));
        }
    }

    @Override
    public boolean keeps() {
        return !dropped;
    }
}
