package dev.samovar.expression;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds functions by name. Nothing is made of those that a route does not call. */
public final class Functions {
    private static final Map<String, String> ALIASES = Map.of("ifnull", "coalesce");

    private Functions() {}

    private static @Nullable Method find(String name) {
        String wanted = name.replace("_", "");
        for (Class<?> family : List.of(NullFunctions.class)) {
            for (Method method : family.getDeclaredMethods()) {
                if (method.getName().equalsIgnoreCase(wanted) && method.isAnnotationPresent(Usage.class)) {
                    return method;
                }
            }
        }
        return null;
    }

    /** Refuses an unknown function or a wrong number of arguments. */
    static Term.Call check(Term.Call call, Collection<String> others) {
        String name = ALIASES.getOrDefault(call.name(), call.name());
        if (find(name) == null) {
            throw new Mistake(
                    Place.NOWHERE, "there is no function " + Words.quote(name) + ".", Words.didYouMean(name, others));
        }
        return new Term.Call(name, call.arguments(), false);
    }

    static Expression bind(Arguments arguments) {
        try {
            return (Expression) Objects.requireNonNull(find(arguments.name())).invoke(null, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(thrown);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
