package dev.samovar.data;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;

/** A column as a route names it. It knows its place in the route, so that a failed lookup can point there. */
public record ColumnName(String name, Place place) {
    public static final String DESCRIPTION = "column";

    public static ColumnName of(String text, Place place) {
        if (text.isBlank()) {
            throw new Mistake(place, "a column's name is empty.", "");
        }
        return new ColumnName(text, place);
    }

    @Override
    public String toString() {
        return name;
    }
}
