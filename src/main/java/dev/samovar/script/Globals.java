package dev.samovar.script;

import dev.samovar.data.BadValue;
import java.text.ParseException;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.LambdaFunction;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/** The variables of one step's scripts, and the way to add functions to them. */
record Globals(ScriptableObject scope, JsValues values) {
    @Nullable
    Object get(String name) {
        return scope.get(name, scope);
    }

    void put(String name, @Nullable Object value) {
        scope.put(name, scope, value);
    }

    Scriptable newObject() {
        return Context.getCurrentContext().newObject(scope);
    }

    void define(String name, Call.Body body) {
        define(scope, name, body);
    }

    void define(Scriptable owner, String name, Call.Body body) {
        owner.put(name, owner, new LambdaFunction(scope, name, 0, (context, top, self, arguments) -> {
            try {
                return values.toJs(body.apply(new Call(arguments, values)));
            } catch (IllegalArgumentException
                    | IndexOutOfBoundsException
                    | java.time.DateTimeException
                    | ParseException
                    | BadValue e) {
                throw Context.reportRuntimeError(name + ": " + e.getMessage());
            }
        }));
    }

    /** A function that gives {@code ifNull} when one of its first {@code checked} arguments is null or undefined. */
    void define(String name, int checked, @Nullable Object ifNull, Call.Body body) {
        define(name, call -> {
            for (int i = 0; i < Math.min(checked, call.count()); i++) {
                if (call.isAbsent(i)) {
                    return ifNull;
                }
            }
            return body.apply(call);
        });
    }
}
