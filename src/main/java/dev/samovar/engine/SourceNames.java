package dev.samovar.engine;

import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.problem.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The inputs of a run, by the numbers that rows know them by. Safe for several threads. */
final class SourceNames {
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> names = new ArrayList<>(List.of(""));
    private final Map<String, InputColumns> columns = new HashMap<>();
    private Schema otherColumns = new Schema(List.of());

    synchronized void note(String name, InputColumns read) {
        columns.put(name, read);
    }

    /** The columns of an input that is no file. */
    synchronized void noteOther(Schema schema) {
        otherColumns = schema;
    }

    synchronized InputColumns columnsOf(String name) {
        InputColumns known = columns.get(name);
        return known != null ? known : new InputColumns(name, null, otherColumns);
    }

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
