package dev.samovar.routetest;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a route by all the names that a test may call them. */
final class Names<T> {
    private final Map<String, List<T>> parts = new LinkedHashMap<>();

    void add(T part, @Nullable String name) {
        if (name != null && !name.isEmpty()) {
            parts.computeIfAbsent(name, any -> new ArrayList<>()).add(part);
        }
    }

    boolean has(String name) {
        return parts.containsKey(name);
    }

    /** The parts of that name, in the order in which they were added; or throws a Mistake. */
    List<T> all(String name, Place place) {
        List<T> found = parts.get(name);
        if (found == null) {
            throw new Mistake(
                    place,
                    "the route has no " + Words.quote(name) + ". It has " + Words.list(parts.keySet()) + ".",
                    Words.didYouMean(name, parts.keySet()));
        }
        return found;
    }

    T first(String name, Place place) {
        return all(name, place).get(0);
    }
}
