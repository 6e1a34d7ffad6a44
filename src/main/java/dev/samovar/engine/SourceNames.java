package dev.samovar.engine;

import dev.samovar.data.Origins;
import dev.samovar.problem.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The inputs of a run, by the numbers that rows know them by. Safe for several threads. */
final class SourceNames {
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> names = new ArrayList<>(List.of(""));

    synchronized int numberOf(String name) {
        Integer known = numbers.putIfAbsent(name, names.size());
        if (known != null) {
            return known;
        }
        names.add(name);
        return names.size() - 1;
    }

    /** Its file is empty for a row that came from no input. */
    synchronized Place placeOf(long place) {
        return new Place(names.get(Origins.sourceOf(place)), Origins.lineOf(place));
    }
}
