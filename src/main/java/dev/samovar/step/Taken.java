package dev.samovar.step;

import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The columns that a step takes from another source: where they are there, and what they are called here. */
record Taken(int[] positions, List<Field> fields) {
    static final String CLASH = "A taken column whose name is in use gets `_1` added to it, or else `_2`, and so on.";

    /** Those that {@code take} lists, or else all but the {@code omitted}. */
    static Taken of(@Nullable ColumnPairs take, Schema ours, Schema theirs, int[] omitted) {
        int[] positions = take == null ? theirs.positionsExcept(omitted) : theirs.positionsOf(take.keys());
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < positions.length; i++) {
            Field field = theirs.field(positions[i]);
            boolean renamed =
                    take != null && !take.keys().get(i).equals(take.values().get(i));
            fields.add(
                    take != null && renamed ? field.renamed(take.values().get(i).name()) : field);
        }
        return new Taken(positions, beside(ours, fields));
    }

    /** The fields under names that differ from ours in more than letter case, which tables do not tell apart. */
    static List<Field> beside(Schema ours, List<Field> fields) {
        Set<String> used = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        used.addAll(ours.names());
        List<Field> clashing =
                fields.stream().filter(field -> used.contains(field.name())).toList();
        fields.forEach(field -> used.add(field.name()));
        List<Field> named = new ArrayList<>();
        for (Field field : fields) {
            String name = field.name();
            for (int suffix = 1; clashing.contains(field) && !used.add(name); suffix++) {
                name = field.name() + "_" + suffix;
            }
            named.add(field.renamed(name));
        }
        return named;
    }
}
