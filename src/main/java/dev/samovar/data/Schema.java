package dev.samovar.data;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns of a stream, in order. No two have the same name. */
public final class Schema {
    private final List<Field> fields;
    private final Map<String, Integer> positions = new HashMap<>();

    public Schema(List<Field> fields) {
        this.fields = List.copyOf(fields);
        for (Field field : fields) {
            if (positions.putIfAbsent(field.name(), positions.size()) != null) {
                throw new Mistake(
                        Place.NOWHERE,
                        "there would be two columns named " + Words.quote(field.name()) + ".",
                        "Rename or drop one of them first.");
            }
        }
    }

    /** A schema of undeclared cells. */
    public static Schema ofCells(List<String> names) {
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            fields.add(new Field(name, Type.CELL));
        }
        return new Schema(fields);
    }

    public List<Field> fields() {
        return fields;
    }

    public Field field(int position) {
        return fields.get(position);
    }

    public int size() {
        return fields.size();
    }

    public List<String> names() {
        List<String> names = new ArrayList<>();
        for (Field field : fields) {
            names.add(field.name());
        }
        return names;
    }

    /** The position of the exact name, else of the only one that fits but for case and surrounding spaces, else -1. */
    public int find(String name) {
        Integer exact = positions.get(name);
        if (exact != null) {
            return exact;
        }
        int found = -1;
        for (int position = 0; position < fields.size(); position++) {
            if (fields.get(position).name().strip().equalsIgnoreCase(name.strip())) {
                if (found >= 0) {
                    return -1;
                }
                found = position;
            }
        }
        return found;
    }

    /** Like {@link #find}, but a column that is not here is a mistake in the route. */
    public int positionOf(ColumnName column) {
        int position = find(column.name());
        if (position < 0) {
            String here = fields.isEmpty() ? "There are no columns here." : "The columns here are " + this + ".";
            throw new Mistake(column.place(), lacks(column.name()) + here, remedyFor(column.name()));
        }
        return position;
    }

    private String remedyFor(String name) {
        List<String> parts = List.of(name.replaceAll("^[【［]|[】］]$", "").split("[,，、]", -1));
        return parts.stream().allMatch(part -> find(part) >= 0)
                ? "Write a list with plain brackets and commas:  ["
                        + Words.list(parts.stream().map(String::strip).toList()) + "]"
                : Words.didYouMean(name, names());
    }

    /** Where a step puts a column that it makes: in place of the one of that name, or else at the end. */
    public int positionFor(ColumnName column) {
        int position = find(column.name());
        return position < 0 ? size() : position;
    }

    /** How the message about a column that is not there begins. */
    public static String lacks(String name) {
        return "there is no column " + Words.quote(name) + ". ";
    }

    public int[] positionsOf(List<ColumnName> columns) {
        int[] found = new int[columns.size()];
        for (int i = 0; i < found.length; i++) {
            found[i] = positionOf(columns.get(i));
        }
        return found;
    }

    /** The positions of all columns but the given ones, in order. */
    public int[] positionsExcept(int... excluded) {
        boolean[] skipped = new boolean[size()];
        for (int position : excluded) {
            skipped[position] = true;
        }
        Selection kept = new Selection(size());
        for (int position = 0; position < skipped.length; position++) {
            kept.addIf(position, !skipped[position]);
        }
        return kept.toArray();
    }

    /** These columns, in this order. */
    public Schema project(int... kept) {
        List<Field> projected = new ArrayList<>();
        for (int position : kept) {
            projected.add(fields.get(position));
        }
        return new Schema(projected);
    }

    /** Replaces the field at a position, or adds it if the position is {@link #size}. */
    public Schema with(int position, Field field) {
        List<Field> changed = new ArrayList<>(fields);
        if (position == size()) {
            changed.add(field);
        } else {
            changed.set(position, field);
        }
        return new Schema(changed);
    }

    /** Puts a column that a step makes at its {@link #positionFor position}. One that it replaces lends its name. */
    public Schema with(ColumnName column, Type type) {
        int position = positionFor(column);
        return with(
                position,
                new Field(position == size() ? column.name() : field(position).name(), type));
    }

    public Schema plus(List<Field> added) {
        List<Field> all = new ArrayList<>(fields);
        all.addAll(added);
        return new Schema(all);
    }

    @Override
    public String toString() {
        return Words.list(names());
    }
}
